"""The vocabulary."""

import copy
import pickle
import random

import attrs
import pytest
from helpers.games import dealt, on_lead, played_through, text

import spadeslib as sp


@pytest.mark.parametrize(
    ("written", "card"),
    [("AS", "AS"), ("10d", "TD"), ("a♠", "AS"), (" q♥️ ", "QH"), ("2♧", "2C"), ("bj", "BJ")],
)
def test_cards_are_read_leniently_and_written_one_way(written, card):
    assert str(sp.Card.parse(written)) == card


@pytest.mark.parametrize("written", ["", "A", "1S", "11S", "AX", "ASS", "AS KS"])
def test_a_malformed_card_says_how_to_write_one(written):
    with pytest.raises(sp.FormatError, match="is not a card; write a rank"):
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
    ("written", "message"),
    [
        ("AS XX", "card 2 of 'AS XX': 'XX' is not a card"),
        ("AS KS as", "card 3 of 'AS KS as': AS is listed twice"),
        ("AK.Q.J", "'AK.Q.J': a PBN hand is"),
    ],
)
def test_malformed_cards_are_refused_with_the_place(written, message):
    with pytest.raises(sp.FormatError, match=message):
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


@pytest.mark.parametrize(
    ("bid", "spellings"),
    [
        (sp.NIL, ["nil", "0", "N", "NIL"]),
        (sp.DOUBLE_NIL, ["double nil", "DN", "bn", "Blind Nil", "double_nil"]),
        (sp.Bid(18), ["18", " 18"]),
    ],
)
def test_bids_are_read_leniently_and_written_one_way(bid, spellings):
    assert {sp.Bid.parse(spelling) for spelling in spellings} == {bid}
    assert str(bid) == spellings[0]
    assert bid
    assert (bid.tricks == 0) == bid.is_nil


def test_zero_and_blind_numbers():
    blind = sp.Bid(6, blind=True)
    assert [(str(bid), repr(bid)) for bid in (sp.ZERO, blind)] == [
        ("zero", "ZERO"),
        ("blind 6", "Bid(6, blind=True)"),
    ]
    assert [sp.Bid.parse(word) for word in (" Zero", "BLIND 6", "0")] == [sp.ZERO, blind, sp.NIL]
    bids = [sp.ZERO, blind, sp.Bid(6), sp.Bid(0, blind=True)]
    assert [(bid.tricks, bid.is_nil, bid.is_blind) for bid in bids] == [
        (0, False, False), (6, False, True), (6, False, False), (0, True, True),
    ]  # fmt: skip
    assert pickle.loads(pickle.dumps(bids)) == bids


@pytest.mark.parametrize("name", ["KEEP", "DISCARD", "MISDEAL"])
def test_a_call_is_a_constant_that_prints_in_lower_case(name):
    call = getattr(sp, name)
    assert (repr(call), str(call), f"{call:>8}") == (name, name.lower(), name.lower().rjust(8))
    assert pickle.loads(pickle.dumps(call)) is call
    with pytest.raises(TypeError, match="use the constant"):
        type(call)()


@pytest.mark.parametrize(
    "written", ["blind", "blind 0", "blind 19", "19", "-1", "3.5", "", "²", "9" * 5000]
)
def test_a_malformed_bid_says_how_to_write_one(written):
    with pytest.raises(sp.FormatError, match="is not a bid; write a number"):
        sp.Bid.parse(written)


def test_an_action_equals_no_other_action_number_or_text():
    actions = [*(sp.Rules().cards | "BJ LJ"), *map(sp.Bid, range(19)), sp.DOUBLE_NIL, sp.LOOK]
    actions += [sp.ZERO, sp.KEEP, sp.DISCARD, sp.MISDEAL, sp.Bid(6, blind=True)]
    others = [*range(60), *map(str, actions)]
    for action in actions:
        assert (actions + others).count(action) == 1


def test_in_reads_text_and_is_never_silently_false():
    game = on_lead()
    assert all(str(card).lower() in sp.legal_plays(game) for card in sp.legal_plays(game))
    assert "look" in sp.legal_actions(dealt())
    assert 99 not in sp.legal_bids(dealt())
    with pytest.raises(sp.FormatError):
        _ = "ace of spuds" in sp.legal_plays(game)
    with pytest.raises(TypeError):
        _ = True in sp.legal_bids(dealt())


SMALL = [
    sp.Card.parse("BJ"), sp.CardSet.parse("AS 2C"), sp.CardSet(), sp.Bid(3), sp.NIL, sp.DOUBLE_NIL,
    sp.LOOK, sp.Standing(-60, 3), sp.Rules(), sp.Rules(deck="jokers", bag_limit=None),
    sp.BidMade(1, sp.NIL),
]  # fmt: skip
PLAYED = played_through(dealt())
SHEET = sp.score(PLAYED).sheet
LARGE = [PLAYED, sp.view(PLAYED, 1), PLAYED.tricks[0], SHEET, SHEET.rows[0], SHEET.rows[0].sides[0]]


@pytest.mark.parametrize("value", SMALL, ids=repr)
def test_the_repr_of_a_small_value_can_be_pasted_back(value):
    assert eval(repr(value), {name: getattr(sp, name) for name in sp.__all__}) == value


@pytest.mark.parametrize(
    "value", [*SMALL, *LARGE, sp.legal_bids(dealt())], ids=lambda v: type(v).__name__
)
def test_every_value_is_immutable_hashable_and_picklable(value):
    for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
        assert (twin, hash(twin), type(twin)) == (value, hash(value), type(value))
    for name in attrs.fields_dict(type(value)) if attrs.has(type(value)) else ["anything"]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)


def test_a_single_card_serves_as_cards():
    hand, ace = sp.CardSet("AS KH"), sp.Card.parse("AS")
    assert (hand - ace, hand & ace) == (sp.CardSet("KH"), sp.CardSet(ace))


def test_index_reads_text_as_in_does():
    assert sp.CardSet("AS KH").index("kh") == 1
    assert sp.legal_bids(sp.deal(sp.new_game("short"))).index("3") == 3


def test_values_can_be_padded():
    values = (sp.Card.parse("AS"), sp.CardSet("2C 3C"), sp.NIL, sp.LOOK)
    assert "".join(f"{value:>6}" for value in values) == "    AS 3C 2C   nil  look"
