"""The web table as a real process on loopback, and a client of its sockets."""

import hashlib
import json
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import httpx
from websockets.sync.client import connect

import spadeslib as sp

ROOT = Path(__file__).parent.parent.parent
# Every game that a server starts has this seed, so its cards do not depend on the earlier tests.
SEED = 11
SEEDED = f"""
import functools, spadeslib as sp
sp.new_game = functools.partial(sp.new_game, seed={SEED})
"""
# What `python -m examples.table` runs, as it is and with other limits.
AS_IT_IS = """
import runpy
runpy.run_module("examples.table", run_name="__main__", alter_sys=True)
"""
WITH_LIMITS = """
import functools, json, sys, examples.table.__main__ as table
table.Settings = functools.partial(table.Settings, **json.loads(sys.argv.pop()))
table.main()
"""


class Server:
    def __init__(self, folder, pause=0.0, flags=(), **limits):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.database, self.log = folder / "tables.sqlite3", folder / "log"
        arguments = ["--port", self.port, "--database", self.database, "--pause", pause, *flags]
        program = SEEDED + (WITH_LIMITS if limits else AS_IT_IS)
        self.command = [sys.executable, "-c", program, *map(str, arguments)]
        if limits:
            self.command.append(json.dumps(limits))

    def save(self, game, names, **details):
        """Before the start, store a table called "saved". Each person's token is their name."""
        seats = [
            name and {"name": name, "token_hash": hashlib.sha256(name.encode()).hexdigest()}
            for name in names
        ]
        details |= {"id": "saved", "preset": "standard", "seats": seats, "chat": []}
        with closing(sqlite3.connect(self.database)) as database, database:
            database.execute("CREATE TABLE tables (id TEXT PRIMARY KEY, details, record, touched)")
            row = (json.dumps(details), sp.dumps(game), time.time())
            database.execute("INSERT INTO tables VALUES ('saved', ?, ?, ?)", row)
        return self

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, cwd=ROOT, stdout=log, stderr=log)
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.05)
        raise RuntimeError(self.log.read_text())

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.kill()
        assert "Traceback" not in self.log.read_text()

    def request(self, method, path, **options):
        # There is no TLS here, and loading the certificates is slow.
        return httpx.request(method, self.url + path, trust_env=False, verify=False, **options)

    def open_table(self, **order):
        return self.request("POST", "/api/tables", json={"name": "North"} | order).json()

    def address(self, table):
        return f"ws://127.0.0.1:{self.port}/ws/{table['id']}"


class Client:
    """A browser's socket. ``scene`` is the last that it was sent."""

    def __init__(self, server, table, token="", **options):
        self.socket = connect(
            server.address(table), proxy=None, max_queue=None, **options
        ).__enter__()
        self.received = []
        self.send(token=token)
        self.until(lambda _scene: True)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.socket.close()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def next(self, kind):
        while True:
            self.received.append(message := json.loads(self.socket.recv(timeout=30)))
            if message["type"] == "scene":
                self.scene, self.view = message, message["view"]
            if message["type"] == kind:
                return message

    def until(self, condition):
        while not condition(self.next("scene")):
            pass

    def refusal(self, **message):
        self.send(**message)
        return self.next("refused")["message"]

    def move(self):
        """Wait for the turn, take the first legal action, and wait until it is acknowledged."""
        if not self.view["legal_actions"]:
            self.until(lambda scene: scene["view"]["legal_actions"])
        moves = self.scene["moves"]
        self.send(type="move", move=self.view["legal_actions"][0], moves=moves)
        self.until(lambda scene: scene["moves"] > moves)
