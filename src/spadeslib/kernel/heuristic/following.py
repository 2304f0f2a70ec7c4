"""Which card to play to a trick that another seat has led."""

from ..bits import count, highest, lowest, prefer
from ..deck import NO_CARD, SPADES, TRUMPS, suit_cards
from ..options import Options
from ..seats import NOBODY, left_of, partner_of
from ..sight import Sight
from ..tricks import BEATING
from . import weights as w
from .cards import can_ruff, cheapest_equal, height, threats, usual_length
from .nil_risk import riskiest


def is_yet_to_play(rules: Options, sight: Sight, seat: int) -> bool:
    """Whether the seat comes after the one on turn in this trick."""
    steps = seat - sight.seat if seat > sight.seat else seat - sight.seat + rules.seats
    return seat != NOBODY and steps < rules.seats - sight.played


def follow_for_tricks(rules: Options, sight: Sight) -> int:
    """Second hand low, third hand high, last hand cheaply; and leave a partner's winner alone."""
    winners = sight.legal & BEATING[sight.best]
    partner = partner_of(rules, sight.seat)
    is_last = sight.played == rules.seats - 1
    if not winners or (is_last and sight.winner == partner):
        return discard(rules, sight, prefer(sight.legal, ~winners))
    if is_last:
        return lowest(winners)

    ruff_behind = can_ruff(sight, left_of(rules, sight.seat), sight.led)
    if not sight.legal & sight.led:
        is_safe = not ruff_behind and threats(sight, sight.best) == 0
        if sight.winner == partner and is_safe:
            return discard(rules, sight, sight.legal)
        return lowest(winners)

    top = cheapest_equal(sight, winners)
    if sight.winner == partner:
        is_worth_it = threats(sight, top) < threats(sight, sight.best)
        return top if is_worth_it and not ruff_behind else lowest(sight.legal)
    if ruff_behind:
        return lowest(winners)
    if not is_yet_to_play(rules, sight, partner) and sight.played == rules.seats - 2:
        return top
    if threats(sight, top) == 0:
        return top
    covers = height(sight.unseen, sight.best) > w.SECOND_HAND_COVER
    return lowest(winners) if covers else lowest(sight.legal)


def duck(rules: Options, sight: Sight) -> int:
    """The most dangerous card that loses or, if none does, the best hope of being overtaken."""
    losers = sight.legal & ~BEATING[sight.best]
    if losers:
        return (
            highest(losers)
            if losers & sight.led
            else riskiest(rules, sight.hand, sight.unseen, losers)
        )
    return highest(sight.legal) if sight.played == rules.seats - 1 else lowest(sight.legal)


def cover(rules: Options, sight: Sight, partner: int) -> int:
    """The card that protects a nil partner, or none if it is in no danger from this trick."""
    winners = sight.legal & BEATING[sight.best]
    if not winners:
        return NO_CARD
    if sight.winner == partner:
        return lowest(winners)
    if not is_yet_to_play(rules, sight, partner) or sight.voids[partner] & sight.led:
        return NO_CARD
    tall = height(sight.unseen, sight.best)
    if winners & sight.led:
        return cheapest_equal(sight, winners) if tall < w.COVERED_ABOVE else NO_CARD
    return lowest(winners) if tall < w.COVER_RUFF_BELOW else NO_CARD


def can_catch(rules: Options, sight: Sight, bidder: int) -> bool:
    """Whether an opponent's nil is winning this trick, or may be made to, despite any cover."""
    tall = height(sight.unseen, sight.best)
    coverer = partner_of(rules, bidder)
    is_covered = is_yet_to_play(rules, sight, coverer)
    if sight.winner == bidder:
        if is_covered and can_ruff(sight, coverer, sight.led):
            return False
        return not is_covered or tall > w.ATTACK_COVERED_ABOVE
    if not is_yet_to_play(rules, sight, bidder) or sight.voids[bidder] & sight.led:
        return False
    limit = w.ATTACK_COVERED_BELOW if is_covered else w.ATTACK_BELOW
    return sight.led & 1 << sight.best != 0 and tall < limit


def discard(rules: Options, sight: Sight, cards: int) -> int:
    """The card that is least missed: no trump, no winner and no honour's guard."""
    cards = prefer(cards, ~TRUMPS)
    choice, least = lowest(cards), 99.0
    if cards & sight.led:
        return choice
    for number in range(SPADES):
        holding = cards & suit_cards(number)
        if holding:
            card, held = lowest(holding), count(holding)
            loss = w.DISCARD_HEIGHT * height(sight.unseen, card)
            has_trumps = sight.hand & TRUMPS
            loss += held * (
                w.DISCARD_A_CARD_HELD if has_trumps else w.DISCARD_A_CARD_WITHOUT_TRUMPS
            )
            if threats(sight, card) == 0:
                is_ruffed = usual_length(rules, sight.unseen, suit_cards(number)) < 1.0
                loss += w.DISCARD_DOOMED_MASTER if is_ruffed else w.DISCARD_MASTER
            elif threats(sight, highest(holding)) == held - 1:
                loss += w.DISCARD_GUARD / (held - 1)
            if loss < least:
                choice, least = card, loss
    return choice
