"""Setting an opponent's nil: lead and play under it, and be rid of the cards that would save it."""

from math import inf

from ...rules.bits import count, has, highest, lowest, prefer
from ...rules.deck import ALL_SUITS, NO_CARD, SIDE_SUITS, TRUMPS
from ...rules.options import Options
from ...rules.seats import NOBODY, left_of, partner_of, side_of
from ...rules.state import HandState
from ...rules.tricks import BEATING
from . import weights as w
from .cards import can_ruff, is_yet_to_play, relative_rank, threats
from .goals import tricks_needed


def attacking_lead(rules: Options, state: HandState, bidder: int) -> int:
    """A card that the nil may have to beat, in a suit where its partner may not cover."""
    choice, most = NO_CARD, -inf
    coverer, partner = partner_of(rules, bidder), partner_of(rules, state.turn)
    is_next = bidder == left_of(rules, state.turn)
    middling = w.ATTACK_SECOND_BELOW if is_next else w.ATTACK_SECOND_BELOW_FROM_BEHIND
    for suit in ALL_SUITS:
        holding = state.legal & suit
        if holding:
            card, out = lowest(holding), count(state.unseen & suit)
            height = relative_rank(state.unseen, card)
            appeal = w.ATTACK_LEAD_A_CARD_HELD * count(holding) + w.ATTACK_LEAD_A_CARD_OUT * out
            appeal -= height * (w.ATTACK_LEAD_HEIGHT + height)
            # A middling card draws the nil's low ones, and keeps the lowest for when they are gone.
            rest = holding & (holding - 1)
            if rest and relative_rank(state.unseen, lowest(rest)) < middling * out / (
                out + w.ATTACK_FEW_OUT
            ):
                card = lowest(rest)
            if state.voids[bidder] & suit or not out:
                appeal += w.ATTACK_LEAD_TO_VOID
            elif suit == TRUMPS:
                appeal += w.ATTACK_LEAD_TRUMP + w.ATTACK_LEAD_TRUMP_A_CARD_OUT * out
            elif can_ruff(state, coverer, suit):
                appeal += w.ATTACK_LEAD_TO_RUFF if is_next else w.ATTACK_LEAD_THROUGH_RUFF
            elif coverer != NOBODY and state.voids[coverer] & suit:
                appeal += w.ATTACK_LEAD_UNCOVERED
            if partner != NOBODY and state.voids[partner] & suit:
                appeal += w.ATTACK_LEAD_TO_PARTNERS_VOID
            if out <= 2:
                appeal += w.ATTACK_LEAD_SPENT_SUIT
            if appeal > most:
                choice, most = card, appeal
    return choice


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
    return has(state.led, state.best) and tall < limit


def play_under(rules: Options, state: HandState, bidder: int) -> int:
    """The highest card that leaves the trick to the nil or, if there is none, that may yet."""
    losers = state.legal & ~BEATING[state.best]
    if losers:
        return highest(losers) if losers & state.led else _discard(rules, state, bidder, losers)
    return highest(state.legal) if state.winner == bidder else lowest(state.legal)


def unload(rules: Options, state: HandState, bidder: int, usual: int) -> int:
    """The nil is safe in this trick, so play higher than ``usual`` and keep the low cards."""
    winners = state.legal & BEATING[state.best]
    losers = state.legal ^ winners
    needed = tricks_needed(rules, state, side_of(rules, state.turn))
    is_pressed = needed > w.UNLOAD_NEED + w.UNLOAD_NEED_A_TRICK_LEFT * state.tricks_left
    if not state.legal & state.led:
        if has(winners, usual):
            return usual if needed > w.UNLOAD_TRUMP_NEED else highest(winners)
        return _discard(rules, state, bidder, losers)
    if is_pressed or state.voids[bidder] & state.led:
        return usual
    if has(winners, usual):
        return highest(winners)
    card = highest(losers)
    if needed > 0 and not winners and threats(state, card) <= 1 and losers != 1 << card:
        return highest(losers ^ 1 << card)  # The honour may yet win a trick for the contract.
    # Winning keeps the last low card, and gains the lead.
    is_kept = relative_rank(state.unseen, card) < (
        w.UNLOAD_KEEP_LAST_BELOW if count(losers) == 1 else w.UNLOAD_KEEP_BELOW
    )
    return highest(winners) if winners and is_kept else card


def _discard(rules: Options, state: HandState, bidder: int, cards: int) -> int:
    """The top of the suit in which this seat is likeliest to have to overtake the nil."""
    cards = prefer(cards, ~TRUMPS)
    choice, most = highest(cards), -inf
    is_short = tricks_needed(rules, state, side_of(rules, state.turn)) > 0
    for suit in SIDE_SUITS:
        holding = cards & suit
        if holding:
            card = highest(holding)
            urgency = relative_rank(state.unseen, lowest(holding))
            urgency += w.UNLOAD_HEIGHT * relative_rank(state.unseen, card)
            urgency += w.UNLOAD_A_CARD_HELD * count(holding)
            urgency += w.UNLOAD_A_CARD_OUT * count(state.unseen & suit)
            if state.voids[bidder] & suit:
                urgency += w.UNLOAD_NILS_VOID
            if is_short and threats(state, card) == 0:
                urgency += w.UNLOAD_MASTER
            if urgency > most:
                choice, most = card, urgency
    return choice
