"""A database of each version opens in every later one, and no game in it is lost."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from helpers.server import Client, Server

SAMPLES = Path(__file__).parent / "samples"


def restored(folder, version, changes="", **limits):
    server = Server(folder, pause=600, **limits)
    with closing(sqlite3.connect(server.database)) as database:
        database.executescript((SAMPLES / f"tables_version_{version}.sql").read_text("utf-8"))
        database.executescript(changes)
    return server


def query(server, text):
    with closing(sqlite3.connect(server.database)) as database:
        return database.execute(text).fetchall()


def is_served(server):
    lobby = server.request("GET", "/api/lobby", headers={"X-Seats": "sample:token"}).json()
    return bool(lobby["yours"])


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


def test_version_4_keeps_who_waits_who_would_concede_and_the_names_that_were_used(tmp_path):
    with restored(tmp_path, 4) as server, Client(server, {"id": "sample"}, "other") as late:
        assert (late.scene["seat"], late.view["hand"]) == (1, None)
        with Client(server, {"id": "sample"}, "token") as player:
            assert (player.view["bids"][0], len(player.view["hand"])) == ("4", 13)
            assert player.scene["seats"][0]["concedes"]
        with Client(server, {"id": "sample"}, "new") as new:
            new.send(type="sit", seat=3, name="Sam")
            new.until(lambda scene: scene["names"][3] == "Sam 2")


LONG_AGO = "UPDATE tables SET touched = touched - 1e8; UPDATE moves SET made = made - 1e8;"


def ticks(count):
    """The server has run for so many minutes since the sample's last move."""
    return (
        "DELETE FROM ticks;" + "INSERT INTO ticks (made) SELECT max(made) + 1 FROM moves;" * count
    )


def test_time_in_which_the_server_was_down_is_not_idleness(tmp_path):
    with restored(tmp_path, 3, LONG_AGO) as server:
        assert is_served(server)
    assert query(server, "SELECT id FROM tables") == [("sample",)]


def test_idleness_adds_up_over_the_runs_of_the_server(tmp_path):
    # A quarter of the limit is one tick, so the table goes at the first, and not at the fifth.
    with restored(tmp_path, 4, LONG_AGO + ticks(4), idle_seconds=2) as server:
        while is_served(server):
            time.sleep(0.05)
    assert query(server, "SELECT count(*) FROM tables") == [(0,)]
    assert query(server, "SELECT max(number) FROM ticks")[0][0] < 9


def test_a_second_server_refuses_the_database_and_the_first_goes_on(tmp_path):
    with restored(tmp_path, 3) as first:
        with pytest.raises(RuntimeError, match="another server or program has it open"):
            Server(tmp_path).start()
        assert is_served(first)
        assert "id" in first.open_table()


def test_a_file_that_is_no_database_is_refused_and_kept(tmp_path):
    server = Server(tmp_path)
    server.database.write_text("my notes\n" * 100)
    with pytest.raises(RuntimeError, match=r"cannot use \S+: file is not a database"):
        server.start()
    assert server.database.read_text() == "my notes\n" * 100


def test_rows_that_cannot_be_read_are_kept_and_block_no_other(tmp_path):
    rows = [
        "'{}', record, touched",
        "'[]', record, touched",
        "json_set(details, '$.new', 1), record, touched",
        "json_set(details, '$.shows_cards', json('true')), record, touched",
        "json_set(details, '$.seats[1]', 0), record, touched",
        "details, substr(record, 1, 99), touched",
        "details, CAST(x'ff' AS TEXT), touched",
        "details, record, 'yesterday'",
    ]
    copy = "INSERT INTO tables SELECT 'bad{}', {} FROM tables WHERE id = 'sample';"
    damage = "".join(copy.format(*each) for each in enumerate(rows))
    with restored(tmp_path, 3, damage) as server:
        assert is_served(server)
        lobby = server.request("GET", "/api/lobby", headers={"X-Seats": "bad2:token gone:token"})
        assert lobby.json()["expired"] == ["gone"]
    assert server.log.read_text().count("cannot be read, and is left") == len(rows)
    assert query(server, "SELECT count(*) FROM tables") == [(len(rows) + 1,)]


def test_a_later_database_keeps_its_version_and_what_it_added(tmp_path):
    later = "PRAGMA user_version = 99; ALTER TABLE tables ADD more TEXT; UPDATE tables SET more = 7"
    with restored(tmp_path, 3, later) as server, Client(server, {"id": "sample"}, "token") as zoe:
        zoe.send(type="chat", text="again")
        zoe.until(lambda scene: scene["chat"][-1][1] == "again")
    assert "A later release" in server.log.read_text()
    assert query(server, "SELECT user_version, more FROM pragma_user_version, tables") == [
        (99, "7")
    ]
