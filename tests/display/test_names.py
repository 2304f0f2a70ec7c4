"""Text and pictures with the players' names."""

import re
from xml.etree import ElementTree

import pytest
from helpers.errors import raises
from helpers.games import after_bids, after_cards, dealt, endgame
from helpers.spaces import EVERY_ACTION
from hypothesis import given

import spadeslib as sp
from spadeslib import testing

NAMES = ["Ann", "McBo", "Cy", "Di"]


def refusals(game):
    for seat in range(game.rules.seats):
        attempts = [(sp.apply, action) for action in EVERY_ACTION]
        for function, *action in [*attempts, (sp.claim,), (sp.look,), (sp.pass_cards, "AS")]:
            try:
                function(game, *action, seat=seat)
            except sp.IllegalActionError as error:
                yield error


@given(testing.games(testing.rules(bonuses=())))
def test_with_names_no_text_has_a_number_for_a_seat_or_calls_a_person_it(game):
    names, seen = NAMES[: game.rules.seats], sp.view(game, 0)
    events = sp.events(sp.replay(game)[0], game, seat=0)
    for value in (game, seen, game.sheet, *events[-30:], *refusals(game)):
        assert sp.as_text(value) == str(value)
        text = sp.as_text(value, names=names)
        assert not re.search(r"(?i)\b(seat|side) \d|\bits\b|\bit (?!is)", text)
    assert sp.as_svg(seen) == seen._repr_svg_()
    assert not re.search(r"(?i)(seat|side) \d", sp.as_svg(game, names=names))


def test_sentences():
    game = after_cards(endgame("5H 2C", "2H 3C", "3H 4C", "AD 5C"), "5H")
    with pytest.raises(sp.IllegalActionError) as refused:
        sp.play(game, "3C")
    assert sp.as_text(refused.value, names=NAMES) == (
        "McBo must follow suit, and hearts were led; they may play 2H"
    )
    assert sp.as_text(game, names=NAMES).startswith("Hand 1, McBo to play\nAnn & Cy: 0")
    row = sp.score_hand(sp.ScoreSheet("short"), [6, 5], [7, 6]).rows[0]
    assert sp.as_text(sp.HandScored(row), names=NAMES) == (
        "the hand scores +61 for Ann's side and +51 for McBo's side"
    )
    with pytest.raises(sp.IllegalActionError) as refused:
        sp.score_hand(sp.ScoreSheet(sp.Rules(first_hand="bids_itself")), [6, 5], [7, 6])
    for error in (refused.value, sp.FormatError("'seat 1' is not an action")):
        assert sp.as_text(error, names=NAMES) == str(error)
    assert sp.as_text(sp.Conceded(1), names=NAMES) == "McBo's side concedes"
    assert sp.as_text(sp.GameOver(1), names=NAMES[:3]) == "the game is over: McBo won"


def test_a_name_is_never_read_as_the_librarys_words():
    assert sp.as_text(sp.NilFailed(0), names=["its seat 1 \\1 {x}", "Bo"]) == (
        "its seat 1 \\1 {x} fails their nil"
    )


def test_names_stay_text():
    names = ['<script>"&', "a\x1b[2J\nb\0", "\U0001fa77 می\u200cخواهم", "x" * 200]
    game = after_bids(dealt(), 3)
    picture = ElementTree.fromstring(sp.as_svg(game, names=names))
    words = "".join(picture.itertext())
    assert {each.tag.rpartition("}")[2] for each in picture.iter()} == {"svg", "g", "rect", "text"}
    for text in (words, sp.as_text(game, names=names), sp.as_text(game.sheet, names=names)):
        assert all(name in text for name in (names[0], "a\\x1b[2J\\nb\\x00", *names[2:]))


def test_the_picture_marks_the_winning_card():
    game = endgame("5H 2C", "KH 3C", "3H 4C", "AD 5C")
    assert "stroke-width" not in sp.as_svg(game)
    [marked] = [
        g for g in sp.as_svg(after_cards(game, "5H KH 3H")).split("\n") if "stroke-width" in g
    ]
    assert re.findall(">([^<]+)</text>", marked) == ["K", "♥"]


def test_bad_arguments():
    with raises(sp.SpadesError, "4 seats", "2"):
        sp.as_text(dealt(), names=NAMES[:2])
    with raises(sp.SpadesError, "seat 3"):
        sp.as_text(sp.Looked(3), names=NAMES[:2])
    for show, value, names in [
        (sp.as_text, dealt(), "Anna"),
        (sp.as_text, dealt(), [1, 2, 3, 4]),
        (sp.as_text, sp.Rules(), None),
        (sp.as_svg, dealt().sheet, None),
    ]:
        with pytest.raises(TypeError):
            show(value, names=names)
