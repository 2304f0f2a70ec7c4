"""Which card to play to a trick that another seat has led."""

from ...rules.bits import count, highest, lowest, prefer
from ...rules.deck import NO_CARD, SPADES, TRUMPS, suit_cards
from ...rules.options import Options
from ...rules.seats import NOBODY, left_of, partner_of
from ...rules.state import HandState
from ...rules.tricks import BEATING
from . import weights as w
from .cards import average_length, can_ruff, cheapest_equal, relative_rank, threats
from .nil_risk import riskiest


def is_yet_to_play(rules: Options, state: HandState, seat: int) -> bool:
    """Whether the seat comes after the one on turn in this trick."""
    steps = seat - state.turn if seat > state.turn else seat - state.turn + rules.seats
    return seat != NOBODY and steps < rules.seats - state.played


def follow_for_tricks(rules: Options, state: HandState) -> int:
    """Second hand low, third hand high, last hand cheaply; and leave a partner's winner alone."""
    winners = state.legal & BEATING[state.best]
    partner = partner_of(rules, state.turn)
    is_last = state.played == rules.seats - 1
    if not winners or (is_last and state.winner == partner):
        return discard(rules, state, prefer(state.legal, ~winners))
    if is_last:
        return lowest(winners)

    ruff_behind = can_ruff(state, left_of(rules, state.turn), state.led)
    if not state.legal & state.led:
        is_safe = not ruff_behind and threats(state, state.best) == 0
        if state.winner == partner and is_safe:
            return discard(rules, state, state.legal)
        return lowest(winners)

    top = cheapest_equal(state, winners)
    if state.winner == partner:
        is_worth_it = threats(state, top) < threats(state, state.best)
        return top if is_worth_it and not ruff_behind else lowest(state.legal)
    if ruff_behind:
        return lowest(winners)
    if not is_yet_to_play(rules, state, partner) and state.played == rules.seats - 2:
        return top
    if threats(state, top) == 0:
        return top
    covers = relative_rank(state.unseen, state.best) > w.SECOND_HAND_COVER
    return lowest(winners) if covers else lowest(state.legal)


def duck(rules: Options, state: HandState) -> int:
    """The most dangerous card that loses or, if none does, the best hope of being overtaken."""
    losers = state.legal & ~BEATING[state.best]
    if losers:
        return (
            highest(losers)
            if losers & state.led
            else riskiest(rules, state.hand, state.unseen, losers)
        )
    return highest(state.legal) if state.played == rules.seats - 1 else lowest(state.legal)


def cover(rules: Options, state: HandState, partner: int) -> int:
    """The card that protects a nil partner, or none if it is in no danger from this trick."""
    winners = state.legal & BEATING[state.best]
    if not winners:
        return NO_CARD
    if state.winner == partner:
        return lowest(winners)
    if not is_yet_to_play(rules, state, partner) or state.voids[partner] & state.led:
        return NO_CARD
    tall = relative_rank(state.unseen, state.best)
    if winners & state.led:
        return cheapest_equal(state, winners) if tall < w.COVERED_ABOVE else NO_CARD
    return lowest(winners) if tall < w.COVER_RUFF_BELOW else NO_CARD


def can_catch(rules: Options, state: HandState, bidder: int) -> bool:
    """Whether an opponent's nil is winning this trick, or may be made to, despite any cover."""
    tall = relative_rank(state.unseen, state.best)
    coverer = partner_of(rules, bidder)
    is_covered = is_yet_to_play(rules, state, coverer)
    if state.winner == bidder:
        if is_covered and can_ruff(state, coverer, state.led):
            return False
        return not is_covered or tall > w.ATTACK_COVERED_ABOVE
    if not is_yet_to_play(rules, state, bidder) or state.voids[bidder] & state.led:
        return False
    limit = w.ATTACK_COVERED_BELOW if is_covered else w.ATTACK_BELOW
    return state.led & 1 << state.best != 0 and tall < limit


def discard(rules: Options, state: HandState, cards: int) -> int:
    """The least useful card: if possible not a trump, a winner or an honour's guard."""
    cards = prefer(cards, ~TRUMPS)
    choice, least = lowest(cards), 99.0
    if cards & state.led:
        return choice
    for number in range(SPADES):
        holding = cards & suit_cards(number)
        if holding:
            card, held = lowest(holding), count(holding)
            loss = w.DISCARD_HEIGHT * relative_rank(state.unseen, card)
            has_trumps = state.hand & TRUMPS
            loss += held * (
                w.DISCARD_A_CARD_HELD if has_trumps else w.DISCARD_A_CARD_WITHOUT_TRUMPS
            )
            if threats(state, card) == 0:
                is_ruffed = average_length(rules, state.unseen, suit_cards(number)) < 1.0
                loss += w.DISCARD_DOOMED_MASTER if is_ruffed else w.DISCARD_MASTER
            elif threats(state, highest(holding)) == held - 1:
                loss += w.DISCARD_GUARD / (held - 1)
            if loss < least:
                choice, least = card, loss
    return choice
