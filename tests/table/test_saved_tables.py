"""A database of the first version opens in every later one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from support.server import Client, Server

SAMPLE = Path(__file__).parent / "samples" / "tables_version_1.sql"


def test_a_saved_table_goes_on_where_it_was(tmp_path):
    server = Server(tmp_path, pause=600, idle_seconds=1e12)
    with closing(sqlite3.connect(server.database)) as database:
        database.executescript(SAMPLE.read_text("utf-8"))
    with server, Client(server, {"id": "sample"}, "token") as player:
        assert player.view["bids"] == ["4", "double nil", None, None]
        assert " ".join(player.view["hand"]) == "7S 5S 3S AH 8H AD TD 7D 5D AC KC 7C 2C"
        assert player.scene["chat"] == [["Zoë", "good luck"]]
