"""Card play."""

from ..bidding import contract_of, is_nil
from ..bits import highest, lowest, prefer
from ..deck import NOT_LED, TRUMPS
from ..options import Options
from ..seats import NOBODY, partner_of, side_of
from ..sight import Sight
from ..tricks import BEATING
from .cards import masters, strongest, weakest


def choose_card(rules: Options, sight: Sight) -> int:
    """Cover a partner's nil, take tricks until the contract is made, and then duck."""
    partner = partner_of(rules, sight.seat)
    tricks = sight.tricks_won[sight.seat] + (0 if partner == NOBODY else sight.tricks_won[partner])
    needed = contract_of(rules, sight.bids, side_of(rules, sight.seat)) > tricks
    covering = partner != NOBODY and is_nil(sight.bids[partner])
    wanted = (needed or covering) and not is_nil(sight.bids[sight.seat])
    if sight.led == NOT_LED:
        tops = sight.legal & masters(sight)
        return strongest(sight, tops) if wanted and tops else weakest(sight, sight.legal)

    winners = sight.legal & BEATING[sight.best]
    if not wanted:
        losers = sight.legal & ~winners
        return strongest(sight, losers) if losers else lowest(winners)
    if not winners or (sight.winner == partner and not covering):
        return weakest(sight, sight.legal)
    if sight.played == rules.seats - 1 or winners & TRUMPS:
        return lowest(winners)
    return highest(prefer(winners, masters(sight)))
