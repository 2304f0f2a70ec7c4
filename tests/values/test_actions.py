"""Actions, and the lists of those that are legal."""

import pickle

import pytest
from helpers.games import dealt, on_lead

import spadeslib as sp


@pytest.mark.parametrize("name", ["KEEP", "DISCARD", "MISDEAL"])
def test_a_call_is_a_constant_that_prints_in_lower_case(name):
    call = getattr(sp, name)
    assert (repr(call), str(call), f"{call:>8}") == (name, name.lower(), name.lower().rjust(8))
    assert pickle.loads(pickle.dumps(call)) is call
    with pytest.raises(TypeError, match="use the constant"):
        type(call)()


def test_an_action_equals_no_other_action_number_or_text():
    actions = [*(sp.Rules().cards | "BJ LJ"), *map(sp.Bid, range(19)), sp.DOUBLE_NIL, sp.LOOK]
    actions += [sp.ZERO, sp.KEEP, sp.DISCARD, sp.MISDEAL, sp.Bid(6, blind=True)]
    others = [*range(60), *map(str, actions)]
    for action in actions:
        assert (actions + others).count(action) == 1


def test_in_and_count_read_text():
    game = on_lead()
    assert all(str(card).lower() in sp.legal_plays(game) for card in sp.legal_plays(game))
    assert "look" in sp.legal_actions(dealt())
    assert 99 not in sp.legal_bids(dealt())
    assert "pass" not in sp.legal_actions(game)
    assert "pass" not in game.hands[0]
    assert (sp.legal_bids(dealt()).count("nil"), sp.legal_bids(dealt()).count(14)) == (1, 0)
    assert (sp.CardSet("AS KH").count("as"), sp.CardSet("AS KH").count("2C")) == (1, 0)
    with pytest.raises(TypeError):
        _ = True in sp.legal_bids(dealt())


def test_index_reads_text_as_in_does():
    assert sp.CardSet("AS KH").index("kh") == 1
    assert sp.legal_bids(sp.deal(sp.new_game("short"))).index("3") == 3
