"""Cards and sets of cards, and the ways in which people type them."""

import random

import pytest
from helpers.errors import raises
from helpers.games import text

import spadeslib as sp


@pytest.mark.parametrize(
    ("written", "card"),
    [("AS", "AS"), ("10d", "TD"), ("a♠", "AS"), (" q♥️ ", "QH"), ("2♧", "2C"), ("bj", "BJ")],
)
def test_cards_are_read_leniently_and_written_one_way(written, card):
    assert str(sp.Card.parse(written)) == card


@pytest.mark.parametrize("written", ["", "A", "1S", "11S", "AX", "ASS", "AS KS"])
def test_a_malformed_card_says_how_to_write_one(written):
    with raises(sp.FormatError, "not a card", "a rank"):
        sp.Card.parse(written)


def test_a_card_has_a_rank_and_a_suit():
    cards = sorted(map(sp.Card.parse, ["BJ", "2S", "AH", "LJ", "TC"]))
    assert [(card.rank, card.suit) for card in cards] == [
        (10, "clubs"), (14, "hearts"), (2, "spades"), (15, "spades"), (16, "spades"),
    ]  # fmt: skip
    with pytest.raises(sp.SpadesError, match="did you mean 'hearts'"):
        sp.Card(2, "heart")
    with pytest.raises(sp.SpadesError, match="from 2 to 14"):
        sp.Card(15, "hearts")


@pytest.mark.parametrize("written", ["AS TS 2C", "2c,10s, a♠", "AT...2", "a10.-.-.2"])
def test_a_set_of_cards_is_read_from_a_list_or_a_pbn_hand(written):
    assert text(sp.CardSet.parse(written)) == "AS TS 2C"


@pytest.mark.parametrize(
    ("written", "where", "facts"),
    [
        ("AS XX", "card 2 of 'AS XX'", ["XX", "not a card"]),
        ("AS KS as", "card 3 of 'AS KS as'", ["AS", "twice"]),
        ("AK.Q.J", "'AK.Q.J'", ["PBN"]),
    ],
)
def test_malformed_cards_are_refused_with_the_place(written, where, facts):
    with raises(sp.FormatError, *facts, where=where):
        sp.CardSet.parse(written)


def test_a_card_set_is_a_set_and_a_sequence():
    cards = sp.CardSet.parse("2C AS BJ KH")
    assert [text(cards | "2D AS"), text(cards & "2D AS"), text(cards - "2D AS")] == [
        "BJ AS KH 2D 2C", "AS", "BJ KH 2C",
    ]  # fmt: skip
    assert ("AS" in cards, "2D" in cards, len(cards)) == (True, False, 4)
    assert (cards[:2] <= cards, cards <= "AS", cards >= "AS", cards >= "2D") == (1, 0, 1, 0)
    assert random.Random(1).choice(cards) in cards
    assert text(reversed(cards)) == "2C KH AS BJ"


def test_a_single_card_serves_as_cards():
    hand, ace = sp.CardSet("AS KH"), sp.Card.parse("AS")
    assert (hand - ace, hand & ace) == (sp.CardSet("KH"), sp.CardSet(ace))


DECK = sp.Rules().cards
SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))
NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAMES += ["jack", "queen", "king", "ace"]
FORMS = [
    "{rank}{suit}", "{number}{sign}", "{suit}{rank}", "{sign}{number}", "{number} {suit}",
    "{sign} {rank}", "{name} of {suits}", "{number} of {suits}", "{name}_of_{suits}",
    "{name} {suits}",
]  # fmt: skip


def spelled(card, form):
    rank, suit = str(card)
    return form.format(
        rank=rank,
        number=rank.replace("T", "10"),
        name=NAMES[card.rank - 2],
        suit=suit,
        sign=SIGNS[suit],
        suits=card.suit,
    )


@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.parametrize("form", FORMS)
def test_every_card_is_read_alone_and_in_a_list(form, case):
    texts = [case(spelled(card, form)) for card in DECK]
    assert list(map(sp.Card.parse, texts)) == list(DECK)
    for separator in (" ", ",", " ,\n"):
        assert sp.CardSet(separator.join(texts[::3])) == DECK[::3]


def test_forms_may_be_mixed_in_a_list():
    typed = "Big Joker CA ace of spades 10 h small joker 2d, ♠ K"
    assert str(sp.CardSet(typed)) == "BJ LJ AS KS TH 2D AC"


@pytest.mark.parametrize("text", ["joker", "kings", "ace of", "spades of ace", "1 0 h", "-3 s"])
def test_what_names_no_one_card_is_refused(text):
    with pytest.raises(sp.FormatError, match="is not a card"):
        sp.Card.parse(text)


@pytest.mark.parametrize(
    ("text", "where", "facts"),
    [
        ("♠ A K ♥ ♦ 3", "card 2 of '♠ A K ♥ ♦ 3'", ["'K'", "not a card"]),
        ("10, h", "card 1 of '10, h'", ["10", "not a card"]),
        ("ace of spades SA", "card 2 of 'ace of spades SA'", ["AS", "twice"]),
    ],
)
def test_a_list_is_not_guessed_at(text, where, facts):
    with raises(sp.FormatError, *facts, where=where):
        sp.CardSet(text)
