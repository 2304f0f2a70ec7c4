"""What must stay the same when the table is turned, or the hidden cards are changed."""

import pickle
from itertools import pairwise

from helpers.examples import examples
from helpers.spaces import EVERY_ACTION, EVERY_BID, EVERY_CARD
from hypothesis import assume, given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing
from spadeslib.game.game import between_hands, hidden_of
from spadeslib.values.cards import card_set


def turned(values, steps):
    return tuple(values[(place - steps) % len(values)] for place in range(len(values)))


def copy_of(game, *, steps=0, swap=None):
    """The same hand played again at a turned table, or with cards standing in for each other."""
    states = sp.replay(game)
    states = states[max(n for n, state in enumerate(states) if state.phase == "dealing") :]
    swap, seats = swap or {}, game.rules.seats
    start = turned(game.sheet.standings, steps) if steps else states[0].sheet
    # Standings alone do not show that the first hand is past.
    rules = game.rules.replace(first_hand="bid") if steps and game.sheet.rows else game.rules
    copy = sp.new_game(rules, seed=-1, dealer=(game.dealer + steps) % seats, start=start)
    if not steps:  # Everyone saw the last trick of the hand before.
        copy = between_hands(copy.sheet, copy.dealer, copy.seed, (), states[0].last_trick)
    if states[1].phase == "drawing":
        stock = [card_set(mask)[0] for mask in hidden_of(states[1]).stock[:52]]
        copy = sp.deal(copy, stock=[swap.get(card, card) for card in stock])
    else:
        hands = [[swap.get(card, card) for card in hand] for hand in states[1].hands]
        copy = sp.deal(copy, turned(hands, steps))
    for before, after in pairwise(states[1:]):
        event = sp.events(before, after)[0]
        seat = (getattr(event, "seat", 0) + steps) % seats
        if isinstance(event, sp.TimeCalled):
            copy = sp.call_time(copy)
        elif isinstance(event, sp.Looked):
            copy = sp.look(copy, seat=seat)
        elif isinstance(event, sp.CardDrawn):
            copy = sp.apply(copy, sp.KEEP if event.kept else sp.DISCARD, seat=seat)
        elif isinstance(event, sp.BidMade):
            copy = sp.bid(copy, event.bid, seat=seat)
        else:
            passed = sp.view(after, event.seat).passed - sp.view(before, event.seat).passed
            card = passed[0] if passed else event.card
            copy = sp.apply(copy, swap.get(card, card), seat=seat)
    return states[0], copy


IN_A_HAND = st.sampled_from(["bidding", "exchanging", "playing", "scoring"]).flatmap(
    lambda phase: testing.games(phase=phase)
) | st.sampled_from(["drawing", "bidding", "playing"]).flatmap(
    lambda phase: testing.games(testing.rules(mode="two_handed", first_hand="bid"), phase=phase)
)


@given(IN_A_HAND, st.integers(1, 2))
def test_turning_the_table_turns_the_result(game, steps):
    # The copy starts from the standings, and no game starts with a side that is out.
    assume(all(side.sets < (game.rules.sets_to_lose or 1) for side in game.sheet.standings))
    limit = game.rules.sets_in_a_row_to_lose or 1
    assume(all(side.sets_in_a_row < limit for side in game.sheet.standings))
    _, copy = copy_of(game, steps=steps)
    assert sp.legal_actions(copy) == sp.legal_actions(game)
    for name in ("hands", "bids", "contracts", "tricks_won", "face_down"):
        assert getattr(copy, name) == turned(getattr(game, name), steps)
    if game.phase == "scoring":
        assert sp.score(copy).sheet.standings == turned(sp.score(game).sheet.standings, steps)


def errors(game, seat):
    attempts = [(sp.apply, action) for action in EVERY_ACTION]
    attempts += [(sp.bid, bid) for bid in EVERY_BID] + [(sp.play, card) for card in EVERY_CARD]
    count = game.rules.exchange_cards
    attempts += [(sp.pass_cards, EVERY_CARD[first : first + count]) for first in range(54)]
    found = []
    for function, argument in attempts:
        try:
            function(game, argument, seat=seat)
            found.append(None)
        except sp.IllegalActionError as error:
            found.append((error.reason, str(error), repr(error)))
    return found


@examples(200)
@given(IN_A_HAND, st.integers(0, 3), st.booleans(), st.randoms(use_true_random=True))
def test_nothing_that_a_seat_gets_depends_on_what_it_does_not_know(game, offset, by_suit, rng):
    seat = ((game.turn or 0) + offset) % game.rules.seats
    seen = sp.view(game, seat)
    unknown = seen.unseen - seen.passed
    if game.rules.first_trick == "lowest_club" and game.phase == "playing":
        unknown -= game.rules.ranked(game.rules.cards)[-1:]  # Whoever leads is known to hold it.
    groups = {}
    for card in unknown:
        groups.setdefault(by_suit and game.rules.suit_of(card), []).append(card)
    swap = {}
    for cards in groups.values():
        swap |= zip(cards, rng.sample(cards, len(cards)), strict=True)
    try:
        start, other = copy_of(game, swap=swap)
    except sp.IllegalActionError:
        assume(False)  # these cards contradict the bids or the play

    other_seen = sp.view(other, seat)
    assert other_seen == seen
    assert hash(other_seen) == hash(seen)
    assert pickle.dumps(other_seen) == pickle.dumps(seen)
    assert repr(other) == repr(game)
    assert errors(other, seat) == errors(game, seat)
    assert sp.events(sp.replay(other)[0], other) == sp.events(start, game)
    assert sp.events(sp.replay(other)[0], other, seat=seat) == sp.events(start, game, seat=seat)
    names = ["Ann", "Bo", "Cy", "Di"][: game.rules.seats]
    for show in (sp.as_text, sp.as_svg):
        assert show(other_seen, names=names) == show(seen, names=names)
    assert sp.notation(other_seen) == sp.notation(seen)
