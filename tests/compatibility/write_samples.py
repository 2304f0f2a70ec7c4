"""Writes a release's folder in samples/, with that release's code. A sample is never edited.

PYTHONPATH=RELEASE/src python tests/compatibility/write_samples.py
"""

import json
from pathlib import Path
from random import Random

import spadeslib as sp

FOLDER = Path(__file__).parent / "samples" / sp.__version__
IS_FIRST = sp.__version__ == "0.1.0"
HAS_TOURNAMENT_RULES = sp.__version__ not in ("0.1.0", "0.2.0")
HAS_BONUSES = HAS_TOURNAMENT_RULES and sp.__version__ != "0.3.0"
RULES = sp.Rules(deck="joker_deuce", bag_limit=None, target=350)
if not IS_FIRST:
    RULES = RULES.replace(zero_bid=True, blind_bid_min=6, sets_to_lose=3, misdeal="no_spades")
if HAS_TOURNAMENT_RULES:
    RULES = RULES.replace(min_table_bid=10, sets_in_a_row_to_lose=2)
if HAS_BONUSES:
    RULES = RULES.replace(thrown_in_score="nothing", bonuses=[sp.Bonus("Five", 7, contract=5)])

# Release 0.1.0 reads a sheet, and does not write one.
SHEET_BY_PLAYER = """\
Hand,Ann bid,Ann tricks,Bo bid,Bo tricks,Cy bid,Cy tricks,Di bid,Di tricks,Us total,Them total
1,3,2,4,4,3,3,2,4,-60,62
2,nil,0,3,3,5,6,4,4,91,132
"""


def until(game, is_far_enough):
    rng = Random(1)
    while not is_far_enough(game):
        game = sp.advance(game)
        game = sp.apply(game, rng.choice(sp.legal_actions(game)))
    return game


def after(game, *actions):
    for action in actions:
        game = sp.apply(game, action)
    return game


def at_position(hands, tricks_won, spades_broken):
    return sp.position(
        "standard", hands=hands, bids=[3, "nil", 4, 3], tricks_won=tricks_won, leader=0,
        spades_broken=spades_broken,
    )  # fmt: skip


def games():
    """By name, a game and the seat that views it."""
    new = sp.new_game(sp.Rules(max_hands=2), seed=7, dealer=3)
    passing = after(sp.deal(new), "double nil", "look", 4, "look", 5, "look", 3)
    played = until(passing, lambda game: game.phase == "scoring")
    second = sp.deal(sp.score(played, adjust=[5, 0]))
    three = sp.deal(sp.new_game("cutthroat", seed=1))
    ending = at_position(["9H 2C", "KH AS", "3C 4C", "5H 6C"], [4, 0, 4, 3], False)
    yield "dealing", new, 0
    yield "face down", sp.deal(new), 0
    yield "bidding", sp.look(sp.deal(new)), 0
    yield "exchanging", until(passing, lambda game: game.turn == 2), 0
    yield "playing", until(passing, lambda game: len(game.tricks) == 2), 2
    yield "spectator", until(three, lambda game: game.tricks and game.trick), None
    yield "scoring", played, 1
    yield "second hand", second, 1
    yield "over", sp.score(until(second, lambda game: game.phase == "scoring")), 3
    yield "position", ending, 0
    yield "position played", after(ending, "9H", "KH", "3C", "5H"), 1
    yield "position broken", after(ending, "9H", "KH", "3C", "5H", "AS"), None
    yield "position scored", sp.score(until(ending, lambda game: game.phase == "scoring")), 0
    yield "whole position", at_position(sp.deal(new).hands, [0] * 4, True), 0
    if not IS_FIRST:
        drawing = after(sp.deal(sp.new_game("two_handed", seed=1, dealer=1)), "keep", "discard")
        poor = sp.new_game(RULES, seed=1, dealer=3)
        poor = sp.deal(poor, {0: "3H 4H 5H 6H 7H 8H 9H 3C 4C 5C 6C 7C 8C"})
        yield "drawing", drawing, 0
        yield "misdeal", after(poor, "look", "misdeal"), 0
        if HAS_TOURNAMENT_RULES:
            low = sp.deal(sp.new_game(RULES, seed=1, dealer=3))
            yield "thrown in", after(low, *["look", 2] * 4), 0
            yield "time called", sp.score(sp.call_time(played), award_tricks={0: 1}), 1
        if HAS_BONUSES:
            lady = RULES.replace(
                bonuses=[sp.Bonus("Black lady", -50, takes="QS")], min_table_bid=None
            )
            later = until(sp.new_game(lady, seed=1), lambda game: game.sheet.rows and game.tricks)
            yield "bonuses", later, 2
        yield "conceded", sp.concede(sp.score(played, forfeit_tricks={1: 2}), 0), None


def dictionaries():
    for name, game, seat in games():
        events = sp.events(sp.replay(game)[0], game, **({"seat": seat} if HAS_BONUSES else {}))
        notations = HAS_BONUSES and [sp.notation(game), sp.notation(sp.view(game, seat))]
        yield {
            "name": name,
            "view": sp.view(game, seat).to_dict(),
            "last_events": {event.kind: event.to_dict() for event in events},
            "record": json.loads(sp.dumps(game)),
        } | ({"notations": notations} if notations else {})


def files():
    lines = (json.dumps(each, separators=(",", ":")) for each in dictionaries())
    yield "dictionaries.jsonl", "\n".join(lines) + "\n"
    yield "vectors.jsonl", next(sp.conformance_vectors(RULES, seed=1)) + "\n"
    yield "rules.toml", sp.dumps_rules(RULES)
    if IS_FIRST:
        yield "sheet.csv", SHEET_BY_PLAYER
    else:
        sheet = sp.score_hand(sp.ScoreSheet(RULES), [6, 5], [7, 6], adjust={0: -30})
        sheet = sp.score_hand(sheet, [6, 5], [7, 6], forfeit_tricks={0: 3})
        yield "sheet.csv", sp.dumps_sheet(sheet, names=["We", "They"])
        *_, (_, conceded, _) = games()
        yield "record.json", sp.dumps(conceded, meta={"players": ["Zoë", "Ann"]})
    yield "sheet.json", json.dumps(sp.load_sheet(FOLDER / "sheet.csv", RULES).to_dict()) + "\n"


if __name__ == "__main__":
    FOLDER.mkdir(parents=True)
    for name, text in files():
        (FOLDER / name).write_bytes(text.encode())
