"""``spadeslib play``, through a pseudo-terminal and through a pipe."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers.games import on_lead
from helpers.notices import complaints

import spadeslib as sp
from spadeslib.cli import play

pexpect = pytest.importorskip("pexpect", reason="it needs a pseudo-terminal")
PROMPT = r"(Your bid|Pass|Your card) \[([^\]]*)\]: "


def at_a_terminal(folder, line, **environment):
    plain = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    arguments = ["-m", "spadeslib", "play", "--quick", *line.split()]
    return pexpect.spawn(
        sys.executable,
        arguments,
        cwd=folder,
        env=plain | {"TERM": "xterm"} | environment,
        encoding="utf-8",
        timeout=200,
    )


def piped(folder, line, typed):
    command = [sys.executable, "-m", "spadeslib", "play", "--quick", *line.split()]
    return subprocess.run(
        command, cwd=folder, input=typed, capture_output=True, text=True, check=False
    )


def answer(terminal, entry):
    """Type an entry, and return what is printed before the next question."""
    terminal.sendline(entry)
    terminal.expect(PROMPT)
    return terminal.before


def test_a_whole_game_with_mistakes_a_hint_an_undo_and_an_interruption(tmp_path):
    with at_a_terminal(tmp_path, "--seed 7 --set max_hands=1") as terminal:
        terminal.expect(PROMPT)
        assert "S: " not in terminal.before
        assert "must look at their cards" in answer(terminal, "3")
        assert "is not an action" in answer(terminal, "three")
        assert "no move to take back" in answer(terminal, "undo")
        assert "\x1b[31m" in answer(terminal, "look")
        assert "has not looked" in answer(terminal, "undo")
        answer(terminal, "double nil")
        assert "must pass 3 different cards, not 2" in answer(terminal, "AS KS")
        assert "South (you) gets " in answer(terminal, "as ks 9s")
        assert "Hint: " in answer(terminal, "hint")
        choices = terminal.match[2]
        terminal.sendintr()
        terminal.expect("spadeslib play --resume spades-1.json")

    with at_a_terminal(tmp_path, "--resume spades-1.json", NO_COLOR="1") as terminal:
        terminal.expect(PROMPT)
        assert terminal.match[2] == choices
        assert "\x1b[31m" not in terminal.before
        for _ in range(12):
            answer(terminal, terminal.match[2].split(",")[0])
        terminal.sendline(terminal.match[2])
        terminal.expect("Game over")
        terminal.expect(pexpect.EOF)
    game = sp.load(tmp_path / "spades-1.json")
    assert (terminal.exitstatus, game.is_over, game.sheet.rows[0].bids[0]) == (
        0,
        True,
        sp.DOUBLE_NIL,
    )


def test_the_end_of_input_loses_nothing_and_no_save_is_overwritten(tmp_path):
    done = piped(tmp_path, "--rules short --seed 1 --see-cards", "4\nsave copy.json\n")
    assert (done.returncode, done.stderr, "\x1b" in done.stdout) == (0, "", False)
    assert done.stdout.count("S: ") == 8
    assert sp.load(tmp_path / "copy.json").bids[0] == sp.Bid(4)

    assert "copy.json exists already" in piped(tmp_path, "--save copy.json", "").stderr
    assert "spades-2.json" in piped(tmp_path, "", "save copy.json\n").stdout
    assert sp.load(tmp_path / "copy.json").bids[0] == sp.Bid(4)
    assert "cannot save here" in piped(tmp_path, "--save no/such.json", "").stderr


def test_any_name_can_be_saved_to_and_the_way_back_can_be_pasted(tmp_path):
    done = piped(tmp_path, "--seed 7", "save ~my game.json\n")
    assert done.stdout.endswith("spadeslib play --resume '~my game.json'\n")
    assert sp.load(tmp_path / "~my game.json").seed == 7


def test_a_two_handed_draw_shows_only_your_own_cards(tmp_path):
    done = piped(tmp_path, "--rules two_handed --seed 1", "keep\nundo\ndiscard\nhint\nconcede\n")
    game = sp.load(tmp_path / "spades-1.json")
    assert (complaints(done.stderr), game.conceded) == ("", 0)
    assert "You draw 5S [keep, discard]: South (you) keeps the card" in done.stdout
    assert "South (you) gets 5S and gives up AC" in done.stdout
    assert "South (you) gets AC and gives up 5S" in done.stdout
    assert "Hint: " in done.stdout
    assert "Game over: South (you) conceded and North won." in done.stdout
    shown = sp.CardSet(re.findall(r"\b[2-9TJQKA][SHDC]\b", done.stdout.partition("deals")[2]))
    assert shown == sp.CardSet("5S AC 7D")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("blind 6", "South (you) bids blind 6"),
        ("look\n0", "South (you) bids zero"),
        ("look\nmisdeal", "South (you) calls a misdeal\nEast deals"),
    ],
)
def test_the_calls_of_house_rules_can_be_typed(tmp_path, typed, told):
    rules = sp.PRESETS["tournament"].replace(
        misdeal="no_spades", blind_bid_min=6, blind_bid_deficit=0
    )
    game = sp.deal(sp.new_game(rules, seed=1, dealer=3), {0: ".AKQJT9876543.A."})
    (tmp_path / "game.json").write_text(sp.dumps(game))
    assert told in piped(tmp_path, "--resume game.json", f"{typed}\n").stdout


@pytest.mark.parametrize(("platform", "typed"), [("win32", '"my game"'), ("linux", "'my game'")])
def test_a_saved_games_name_is_quoted_for_the_systems_shell(monkeypatch, platform, typed):
    monkeypatch.setattr(play, "sys", SimpleNamespace(platform=platform))
    assert play.quote_for_shell(Path("my game")) == typed


def test_the_rules_a_refused_claim_and_a_good_one(tmp_path):
    game = on_lead({0: "AKQJT9876543.A.."}, rules="short", max_hands=1)
    sp.dump(game, tmp_path / "game.json")
    shown = piped(tmp_path, "--resume game.json", "rules\nclaim\nAH\nclaim\n").stdout
    assert "The game is one hand." in shown
    refusal, offer = shown.index("cannot claim"), shown.index("you may type claim")
    assert (
        refusal < offer < shown.index("Game over: South (you) & North won at the limit of 1 hand.")
    )
    assert sp.load(tmp_path / "game.json").sheet.rows[0].tricks_won == (13, 0, 0, 0)


def test_share_prints_this_hand_without_hidden_cards_and_the_last_one_whole(tmp_path):
    assert "no hand has ended yet" in piped(tmp_path, "--seed 1", "share last\n").stdout
    scored = sp.play_out(sp.new_game("short", seed=1, dealer=2), "heuristic", until="hand")
    sp.dump(game := sp.deal(scored), tmp_path / "game.json")
    assert sp.notation(sp.view(game, 0)) in piped(tmp_path, "--resume game.json", "share\n").stdout
    assert sp.notation(scored) in piped(tmp_path, "--resume game.json", "share last\n").stdout
