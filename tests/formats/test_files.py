"""Readers and writers with open files, parsed JSON and ``meta``."""

import io
import json
import os
import tempfile
from functools import partial
from pathlib import Path

import pytest
from helpers.errors import raises
from typer.testing import CliRunner

import spadeslib as sp
from spadeslib.cli.app import app

GAME = sp.bid(sp.deal(sp.new_game(seed=7, dealer=3)), 4)
SHEET = "Zoë bid,Zoë won,B bid,B won,C bid,C won,D bid,D won\r\n3,4,3,3,BN,0,4,6\r\n"
META = {"players": ["Zoë", "Bo"], 'a "key"\n': {"note": "long " * 30}}
READERS = {
    "load": (sp.load, sp.dumps(GAME)),
    "load_rules": (sp.load_rules, "target = 250 # Zoë's"),
    "load_sheet": (partial(sp.load_sheet, rules="standard"), SHEET),
    "check_sheet": (partial(sp.check_sheet, rules="standard"), SHEET),
}


class Trickle(io.BytesIO):
    def read(self, size):
        return super().read(min(size, 7))


@pytest.mark.parametrize(("read", "text"), READERS.values(), ids=READERS)
def test_an_open_file_reads_as_its_path_does_and_stays_open(read, text, tmp_path):
    path, data = tmp_path / "file", text.encode("utf-8-sig")
    path.write_bytes(data)
    with path.open("rb") as binary, path.open(encoding="utf-8") as opened:
        for file in (binary, opened, io.StringIO(text), io.BytesIO(data), Trickle(data)):
            assert read(path=file) == read(path=path)
            assert not file.closed


def test_an_error_names_the_file_if_it_has_a_name(tmp_path):
    path = tmp_path / "club.toml"
    path.write_bytes(b"target = 0 # \xe9")
    with raises(sp.RulesError, "target") as caught:
        sp.load_rules(io.BytesIO(path.read_bytes()))
    assert str(caught.value).startswith("line 1:")
    with path.open("rb") as file, raises(sp.RulesError, "club.toml, line 1", "target"):
        sp.load_rules(file)
    with path.open(encoding="utf-8") as file, raises(sp.FormatError, "'rb'", where=str(path)):
        sp.load_rules(file)


def test_an_open_file_has_the_same_limit():
    with pytest.raises(sp.FormatError, match="at most 100,000 bytes"):
        sp.load_rules(io.StringIO("\n" * 100_001))


def test_parsed_json_is_read_and_checked():
    record = json.loads(sp.dumps(GAME, meta=META))
    assert (record["meta"], sp.loads(record)) == (META, GAME)
    with pytest.raises(sp.FormatError, match="seed must be text"):
        sp.loads(record | {"seed": 7})
    with pytest.raises(sp.FormatError, match="only what JSON can"):
        sp.loads(record | {"hands": {1}})


def test_dump_writes_to_a_path_or_any_open_file(tmp_path):
    record = sp.dumps(GAME, meta=META)
    sp.dump(GAME, str(tmp_path / "game.json"), meta=META)
    assert (tmp_path / "game.json").read_text() == record
    for opener in (io.StringIO, io.BytesIO, tempfile.NamedTemporaryFile):
        with opener() as file:
            sp.dump(GAME, file, meta=META)
            file.seek(0)
            assert file.read() == (record if opener is io.StringIO else record.encode())


@pytest.mark.parametrize("meta", [{"at": object()}, {"odds": float("nan")}, {1: "a", "1": "b"}])
def test_meta_that_json_cannot_hold_is_refused_before_anything_is_written(meta, tmp_path):
    path = tmp_path / "game.json"
    path.write_text("old")
    with raises(sp.FormatError, "meta"):
        sp.dump(GAME, path, meta=meta)
    assert path.read_text() == "old"


def test_a_failed_save_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(OSError, match=r"No space left.*game\.json"):
        sp.dump(GAME, path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_resumed_game_keeps_its_meta_and_reads_a_card_in_words(tmp_path):
    game = sp.deal(sp.new_game(seed=7, dealer=3))
    for amount in (3, 4, 3, 2):
        game = sp.bid(game, amount)
    path = tmp_path / "game.json"
    sp.dump(game, path, meta=META)
    done = CliRunner().invoke(app, ["play", "--quick", "--resume", str(path)], "ace of hearts\n")
    assert "South (you) plays AH" in done.output
    record = json.loads(path.read_text())
    assert (record["meta"], record["hands"][0]["tricks"][0]["cards"][0]) == (META, "AH")


@pytest.mark.parametrize(
    "save",
    [
        lambda path: sp.dump(sp.new_game(seed=1), path),
        lambda path: sp.simulate("short", "random", games=1, seed=1, abandon_after=1).to_csv(path),
    ],
)
def test_a_read_only_file_is_not_replaced(tmp_path, save):
    path = tmp_path / "kept"
    path.write_text("old", "utf-8")
    path.chmod(0o444)
    with raises(PermissionError, "read-only", "kept"):
        save(path)
    assert (path.read_text("utf-8"), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.skipif(not hasattr(os, "setresuid"), reason="it needs to stop being root for a while")
def test_a_file_in_a_read_only_folder_is_not_written_in_place():
    with tempfile.TemporaryDirectory() as folder:  # Unlike pytest's, any user can reach this.
        path, user = Path(folder, "kept"), os.getuid()
        path.write_text("old")
        path.chmod(0o666)
        path.parent.chmod(0o555)
        os.setresuid(user or 65534, user or 65534, user)  # root may write anywhere.
        try:
            assert os.access(path, os.W_OK)
            with raises(PermissionError, "cannot save", "kept"):
                sp.dump(GAME, path)
        finally:
            os.setresuid(user, user, user)
        assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_the_whole_record_is_on_the_disk_before_the_old_one_goes(tmp_path, monkeypatch):
    path, synced = tmp_path / "game.json", []
    path.write_text("old")
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((Path(file.name).read_text(), path.read_text()))
    )
    sp.dump(GAME, path)
    assert synced == [(sp.dumps(GAME), "old")]


@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX permissions")
def test_only_its_owner_can_read_a_new_record(tmp_path):
    sp.dump(GAME, tmp_path / "game.json")
    assert (tmp_path / "game.json").stat().st_mode & 0o777 == 0o600
