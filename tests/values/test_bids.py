"""Bids, and the ways in which people type them."""

import pickle

import pytest
from helpers.errors import raises

import spadeslib as sp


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


@pytest.mark.parametrize(
    "written", ["blind", "blind 0", "blind 19", "19", "-1", "3.5", "", "²", "9" * 5000]
)
def test_a_malformed_bid_says_how_to_write_one(written):
    with raises(sp.FormatError, "not a bid", "a number"):
        sp.Bid.parse(written)


@pytest.mark.parametrize(
    "read",
    [
        sp.Bid.parse,
        lambda text: sp.bid(sp.deal(sp.new_game(seed=1)), text),
        lambda text: sp.apply(sp.deal(sp.new_game("short", seed=1)), text),
        lambda text: sp.score_hand(sp.ScoreSheet("standard"), [text, 3, 4, 3], [0, 4, 5, 4]),
    ],
)
def test_two_noughts_are_refused_as_they_may_mean_either_nil(read):
    with raises(sp.FormatError, "'00'", "'nil'", "'double nil'"):
        read(" 00")
