"""The earlier turns of a hand, as everyone saw them."""

from collections.abc import Iterator
from typing import NamedTuple

from ..game.table import mask_of
from ..game.views import View
from ..kernel import bidding, deck, seats
from ..kernel.copying import copy_into
from ..kernel.moves import Hidden, make_move
from ..kernel.sight import BIDDING, PLAYING, Sight
from .sights import scored_sight


class Turn(NamedTuple):
    """What was public when a seat moved, and its move."""

    sight: Sight
    move: int


def bidding_turns(view: View) -> Iterator[Turn]:
    """Each bid that was heard. A position's bids were not, and need not fit its cards."""
    options, setting = view._table.options, view._table.setting
    heard = [bidding.NO_BID] * options.seats
    for place in range(1, 0 if setting.opening else options.seats + 1):
        seat = (setting.dealer + place) % options.seats
        if setting.bids[seat] != bidding.NO_BID:
            sight = scored_sight(view)
            sight.phase, sight.seat, sight.live, sight.bids = BIDDING, seat, options.cards, heard[:]
            yield Turn(sight, setting.bids[seat])
            heard[seat] = setting.bids[seat]


def playing_turns(view: View) -> Iterator[Turn]:
    """Each card that was played."""
    table, opening = view._table, view._table.setting.opening
    sight, nobodys_cards = scored_sight(view), Hidden()
    sight.phase, sight.led, sight.bids = PLAYING, deck.NOT_LED, list(table.setting.bids)
    sight.seat = table.leaders[0] if table.leaders else seats.NOBODY
    sight.live = table.live | mask_of(table.played)
    sight.first_trick = sight.live == table.options.cards
    if opening:
        sight.tricks_won, sight.broken = list(opening.tricks_won), opening.broken
    for card in table.played + view._trick:
        before = Sight()
        copy_into(before, sight)
        yield Turn(before, card)
        make_move(table.options, sight, nobodys_cards, card)
