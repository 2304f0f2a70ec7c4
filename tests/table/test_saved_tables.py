"""A database of each version opens in every later one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from helpers.server import Client, Server

SAMPLES = Path(__file__).parent / "samples"


def restored(folder, version):
    server = Server(folder, pause=600, idle_seconds=1e12)
    with closing(sqlite3.connect(server.database)) as database:
        database.executescript((SAMPLES / f"tables_version_{version}.sql").read_text("utf-8"))
    return server


def test_a_saved_table_goes_on_where_it_was(tmp_path):
    with restored(tmp_path, 1) as server:
        for chat in (["good luck"], ["good luck", "again"]):
            with Client(server, {"id": "sample"}, "token") as player:
                assert player.view["bids"] == ["4", "double nil", None, None]
                assert " ".join(player.view["hand"]) == "7S 5S 3S AH 8H AD TD 7D 5D AC KC 7C 2C"
                assert player.view["rules"]["max_hands"] is None
                assert player.scene["chat"] == [["Zoë", line] for line in chat]
                player.send(type="chat", text="again")  # This stores it as the present version.
                player.until(lambda scene: scene["chat"][-1][1] == "again")
            server.kill()
            server.start()


def test_version_2_keeps_the_names_of_those_who_left(tmp_path):
    with restored(tmp_path, 2) as server, Client(server, {"id": "sample"}, "token") as player:
        assert [seat["pad_name"] for seat in player.scene["seats"]] == ["Zoë", "Ann"]
        assert (player.view["phase"], player.view["hand_sizes"]) == ("drawing", [1, 0])


def test_version_3_keeps_the_level_and_the_last_result(tmp_path):
    with restored(tmp_path, 3) as server, Client(server, {"id": "sample"}, "token") as player:
        assert (player.scene["level"], player.scene["remarks"]) == ("casual", 1)
        assert player.scene["result"]["text"] == "Ann conceded. Zoë won."
        assert (player.view["phase"], player.view["hand_sizes"]) == ("drawing", [1, 0])
        with Client(server, {"id": "sample"}, "other") as ann:
            assert ann.scene["why_unseated"] == "Your seat went to Bo."
