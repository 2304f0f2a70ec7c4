"""Whatever is passed, the error is a SpadesError, the library's TypeError, or a file's OSError."""

import inspect
import pickle
import random
import traceback
from contextlib import suppress
from pathlib import Path

import attrs
import pytest
from helpers.games import after_bids, dealt, endgame, played_through
from helpers.spaces import slow_unless

import spadeslib as sp
from spadeslib.support.arguments import listed

JUNK = [
    None, True, -1, 99, 10**5000, 3.5, "", "junk", "\x00", b"AS", (), [None], [[]], {}, {"a": 1},
    {0: None}, [10**5000] * 4, ["AS"] * 4, [None] * 4, [None] * 2, object(),
    sp.LOOK, sp.NIL, sp.Card.parse("BJ"),
]  # fmt: skip

WAITING = sp.new_game(seed=1)
EXCHANGING = after_bids(dealt(), "DN", 3, 3, 3)
SCORING = played_through(dealt())
LAST_TRICK = endgame("5H", "KH", "3H", "AD")
OVER = sp.score(played_through(dealt(max_hands=1)))
ONE_HAND = sp.Rules(max_hands=1)
SAMPLES = Path(__file__).parent / "formats" / "samples"
SHEET = Path(__file__).parent.parent / "examples" / "data" / "thursday.csv"

GOOD_CALLS = [
    (sp.new_game, {}),
    (sp.deal, {"game": WAITING}),
    (sp.deal, {"game": sp.new_game("two_handed")}),
    (sp.concede, {"game": WAITING, "side": 0}),
    (sp.look, {"game": dealt()}),
    (sp.bid, {"game": dealt(), "bid": 3}),
    (sp.pass_cards, {"game": EXCHANGING, "cards": EXCHANGING.hands[0][:3]}),
    (sp.play, {"game": LAST_TRICK, "card": "5H"}),
    (sp.apply, {"game": LAST_TRICK, "action": "5H"}),
    (sp.score, {"game": SCORING}),
    (sp.score_hand, {"sheet": WAITING.sheet, "bids": [3] * 4, "tricks_won": [4, 3, 3, 3]}),
    *((ask, {"game": SCORING}) for ask in (sp.legal_bids, sp.legal_plays, sp.legal_actions)),
    *((step, {"game": SCORING}) for step in (sp.advance, sp.replay, sp.undo)),
    (sp.view, {"game": SCORING, "seat": 0}),
    (sp.why_not, {"view": sp.view(LAST_TRICK, 0), "action": "5H"}),
    (sp.events, {"before": WAITING, "after": WAITING}),
    (
        sp.position,
        {
            "rules": "standard",
            "hands": LAST_TRICK.hands,
            "bids": [3] * 4,
            "tricks_won": [3] * 4,
            "leader": 0,
            "spades_broken": True,
        },
    ),
    (sp.play_out, {"game": OVER, "bots": "random", "seed": 1}),
    (sp.dumps, {"game": SCORING}),
    (sp.loads, {"text": sp.dumps(WAITING)}),
    (sp.load, {"path": SAMPLES / "record_format_1.json"}),
    (sp.load_meta, {"path": SAMPLES / "record_format_1.json"}),
    (sp.dumps_rules, {"rules": "standard"}),
    (sp.loads_rules, {"text": ""}),
    (sp.load_rules, {"path": SAMPLES / "rules_format_1.toml"}),
    *((read, {"path": SHEET, "rules": "standard"}) for read in (sp.load_sheet, sp.check_sheet)),
    (sp.sample_game, {"view": sp.view(LAST_TRICK, 0), "rng": random.Random(1)}),
    (sp.advise, {"view": sp.view(LAST_TRICK, 0), "seed": 1, "rollouts": 1}),
    (sp.conformance_vectors, {"rules": "standard", "seed": 1}),
    (sp.simulate, {"rules": ONE_HAND, "bots": "random", "games": 1, "seed": 1}),
    (sp.validate, {"rules": ONE_HAND, "games": 1}),
    (sp.compare, {"a": ONE_HAND, "b": ONE_HAND, "games": 1}),
    (sp.bots.SearchBot, {}),
    (sp.bots.with_bidding, {"policy": lambda _view, _rng: 3}),
    (sp.Card, {"rank": 2, "suit": "clubs"}),
    (sp.Bid, {"tricks": 3}),
    (sp.CardSet, {}),
    (sp.Standing, {}),
    (sp.ScoreSheet, {"rules": "standard"}),
    *(
        (kind.parse, {"text": text})
        for kind, text in [(sp.Card, "AS"), (sp.CardSet, ""), (sp.Bid, "3")]
    ),
    (sp.Rules().side_of, {"seat": 0}),
    (sp.Rules().suit_of, {"card": "AS"}),
]


def is_deliberate(error):
    """Whether it is a SpadesError, or a TypeError from a ``raise`` in the library's own source."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    raised = Path(frame.filename).is_relative_to(sp.__path__[0]) and frame.line.startswith("raise ")
    return isinstance(error, sp.SpadesError) or (isinstance(error, TypeError) and raised)


@pytest.mark.parametrize(
    ("function", "good"),
    # Each argument that a report accepts has it play hundreds of games.
    [slow_unless(f not in (sp.validate, sp.compare), f, good) for f, good in GOOD_CALLS],
    ids=[f.__name__ for f, _ in GOOD_CALLS],
)
def test_no_argument_lets_an_internal_error_escape(function, good):
    function(**good)
    for name in inspect.signature(function).parameters:
        for junk in JUNK:
            if name in ("games", "workers") and junk in (99, 10**5000):
                continue  # These are no mistakes, only long jobs.
            try:
                function(**(good | {name: junk}))
            except Exception as error:
                if not (is_deliberate(error) or (name == "path" and isinstance(error, OSError))):
                    raise


LONG = [
    sp.dumps(sp.deal(sp.new_game(seed=987654321))),
    " ".join(sp.dumps(sp.new_game(seed=987654321)).split()),
    "x" * 9000,
    "AS " * 3000,
    "".join(f"option{n} = 1\n" for n in range(500)),
    ["x" * 9000] * 4,
    ["junk"] * 9000,
    {"x" * 9000: 1},
]


@pytest.mark.parametrize(("function", "good"), GOOD_CALLS, ids=[f.__name__ for f, _ in GOOD_CALLS])
def test_no_error_repeats_a_long_argument(function, good):
    for name in inspect.signature(function).parameters:
        for value in LONG:
            try:
                function(**(good | {name: value}))
            except Exception as error:
                for told in (str(error), repr(error), str(getattr(error, "filename", ""))):
                    assert len(told) < 3000, name
                    assert "987654321" not in told, name


def test_thousands_of_problems_are_counted_and_not_all_listed():
    with pytest.raises(sp.RulesError) as caught:
        sp.Rules.from_dict({f"q{n}": 1 for n in range(1200)})
    first, *problems, last = str(caught.value).splitlines()
    assert (first, len(caught.value.problems)) == ("the rules have 1,200 problems:", 1200)
    assert last == f"- and {1200 - len(problems):,} more"
    assert pickle.loads(pickle.dumps(caught.value)).problems == caught.value.problems


def test_a_type_error_that_escapes_is_told_from_the_librarys_own():
    with pytest.raises(TypeError) as own:
        sp.deal(None)
    with pytest.raises(TypeError) as escaped:
        listed(None)
    assert (is_deliberate(own.value), is_deliberate(escaped.value)) == (True, False)


@pytest.mark.parametrize("option", [field.name for field in attrs.fields(sp.Rules)])
def test_a_bad_option_is_always_a_rules_error(option):
    for junk in JUNK:
        with suppress(sp.RulesError):
            assert getattr(sp.Rules(**{option: junk}), option) == junk


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: sp.Rules(target=0, deck="joker"),
        lambda: sp.Rules(target="500"),
        lambda: sp.PRESETS["shrot"],
        lambda: sp.CardSet.parse("AS 1X"),
        lambda: sp.play(WAITING, "AS"),
        lambda: sp.view(WAITING, 9),
    ],
)
def test_errors_survive_pickling(mistake):
    with pytest.raises(sp.SpadesError) as caught:
        mistake()
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), str(twin), vars(twin)) == (
        caught.type,
        str(caught.value),
        vars(caught.value),
    )
