"""Start the server: ``python -m examples.table``."""

import argparse
import logging
import sqlite3
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn

import spadeslib as sp
from spadeslib.bots import from_name

from .app import create_app
from .menu import LEVELS
from .settings import Settings
from .store import Store

LOOPBACK = ("127.0.0.1", "localhost")


def origin(url: str) -> str:
    """An address as a browser writes it in the Origin header."""
    parts = urlsplit(url.lower())
    usual_port = {"http": 80, "https": 443}.get(parts.scheme)
    if not usual_port or not parts.hostname or parts.path.strip("/") or "*" in url:
        raise argparse.ArgumentTypeError(
            f"needs an address with no path, such as https://spades.example.org, not {url}"
        )
    port = "" if parts.port in (None, usual_port) else f":{parts.port}"
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    return f"{parts.scheme}://{host.encode('idna').decode()}{port}"


def main() -> None:
    """Read the arguments, and serve until interrupted."""
    parser = argparse.ArgumentParser(prog="python -m examples.table", description="Play Spades.")
    parser.add_argument("--host", default=LOOPBACK[0], help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--public-url", type=origin, help="the address that a proxy serves")
    parser.add_argument("--database", type=Path, default=Path("tables.sqlite3"))
    parser.add_argument("--robots", choices=(*LEVELS, "search"), default="heuristic")
    parser.add_argument("--pause", type=float, default=1.0, help="seconds a slow robot takes")
    given = parser.parse_args()
    if given.database.is_dir() or not given.database.parent.is_dir():
        parser.error(f"--database needs a file in a folder that exists, not {given.database}")
    try:
        store = Store(given.database)
    except (sqlite3.Error, OSError) as error:
        is_busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        why = "another server or program has it open" if is_busy else error
        parser.error(f"--database cannot use {given.database}: {why}")

    if given.robots == "search":
        logging.getLogger("spadeslib").addHandler(logging.StreamHandler())
        logging.getLogger("spadeslib").setLevel(logging.INFO)  # It says when it is compiling.
        sp.warm_up()
    public_hosts = [urlsplit(given.public_url).hostname] if given.public_url else []
    settings = Settings(
        robot=from_name(given.robots),
        level=given.robots,
        pause=given.pause,
        public_url=given.public_url,
        # Otherwise a web page could reach a private server by pointing its own name at loopback.
        hosts=(*LOOPBACK, *public_hosts) if given.host in LOOPBACK else ("*",),
    )
    uvicorn.run(
        create_app(settings, store),
        host=given.host,
        port=given.port,
        ws_max_size=settings.message_bytes,
        access_log=False,
    )


if __name__ == "__main__":
    main()
