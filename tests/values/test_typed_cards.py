"""Cards as people type them."""

import pytest

import spadeslib as sp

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
    ("text", "message"),
    [
        ("♠ A K ♥ ♦ 3", "card 2 of .*'K' is not a card"),
        ("10, h", "card 1 of .*'10' is not a card"),
        ("ace of spades SA", "card 2 of .*AS is listed twice"),
    ],
)
def test_a_list_is_not_guessed_at(text, message):
    with pytest.raises(sp.FormatError, match=message):
        sp.CardSet(text)
