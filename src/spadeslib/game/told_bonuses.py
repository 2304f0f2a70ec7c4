"""The bonuses of a hand that is known only by its bids and tricks.

Those do not settle a bonus about the play, so the caller says how often each side earned it.
"""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from ..rules import bits, bonuses
from ..rules.bidding import NO_BID, is_blind_number, is_thrown_in
from ..rules.options import BID_GAP, FIRST_TRICKS, IntBonus, IntRules
from ..rules.scoring import score_sides
from ..rules.state import HandState, Scoreboard
from ..support.arguments import counted, quoted, suggestion, wrong_type
from ..values.earning import most_times
from ..values.rules import Rules, int_rules
from .log import Scoring
from .score_sheet import bad_tally
from .tallies import BySide, Tally, checked_adjust

Earned: TypeAlias = Mapping[str, BySide] | None

SAY_HOW_OFTEN = "say how often each side earned it, as in bonuses={{{0}: {{1: 1}}}}"


def with_bonuses(rules: Rules, tally: Tally, given: Earned) -> Tally:
    """The tally with what a caller says of the bonuses, which must cover all that are open."""
    options, names = int_rules(rules), [bonus.name for bonus in rules.bonuses]
    if not isinstance(given, Mapping | None):
        raise wrong_type("bonuses", "a mapping from a bonus's name to its counts by side", given)
    told, sides = list[tuple[int, int, int]](), range(rules.sides)
    for name, by_side in (given or {}).items():
        if name not in names:
            hint = suggestion(name, names) if names else "they have none"
            raise bad_tally(f"the rules have no bonus {quoted(name)}; {hint}")
        counts = checked_adjust(options, by_side, f"the bonus {quoted(name)}")
        named = [side for side in sides if not isinstance(by_side, Mapping) or side in by_side]
        told += ((names.index(name), side, counts[side]) for side in named if by_side is not None)
    for name, bonus in zip(names, options.bonuses, strict=True):
        is_open = any(_is_open(bonus, tally, side) for side in sides)
        if is_open and (given or {}).get(name) is None and not is_thrown_in(options, tally.bids):
            unsettled = f"these bids and tricks do not settle the bonus {quoted(name)}"
            raise bad_tally(f"{unsettled}; {SAY_HOW_OFTEN.format(quoted(name))}")
    return tally._replace(told=tuple(told))


def earned_by_tally(
    options: IntRules, standings: Scoreboard, tally: Tally, rulings: Scoring
) -> Sequence[int]:
    """What each side earned: as the tally settles it, or else as told, so far as that can be."""
    earned, told = [0] * options.sides, {(n, side): times for n, side, times in tally.told}
    state = HandState(standings, bids=list(tally.bids), tricks_won=list(tally.tricks_won))
    scores = score_sides(options, state, rulings.forfeit_tricks, rulings.award_tricks)
    for number, bonus in enumerate(options.bonuses):
        for side in range(options.sides):
            times, ranges = 1, bonus.ranges & ~(1 << FIRST_TRICKS)
            if _is_open(bonus, tally, side):
                most = most_times(options, bonus, sum(tally.tricks_won[side :: options.sides]))
                times = max(min(told.get((number, side), 0), most), 0)
            if _has_open_gap(bonus, tally, side):
                ranges ^= 1 << BID_GAP
                times *= _may_have_gap(bonus, tally.bids[side], scores[side].contract)
            if bonuses.meets(options, state, side, scores[side], bonus, ranges):
                earned[side] += bonuses.packed(times, number)
    return earned


def check_told(rules: Rules, tally: Tally, earned: Sequence[int]) -> None:
    """Refuse a count that the bids and tricks contradict, or a card or trick given twice."""
    options = int_rules(rules)
    for number, side, times in tally.told:
        if times != (right := bonuses.times_earned(earned[side], number)):
            can = "can have earned it at most" if times > right else "earned it"
            allowed = f"{can} {counted(right, 'time')}" if right else "cannot have earned it"
            given = f"is given the bonus {quoted(rules.bonuses[number].name)}"
            raise bad_tally(
                f"side {side} {given} {quoted(times)} time{'' if times == 1 else 's'}, "
                f"but by this hand's bids and tricks it {allowed}"
            )
    for number, bonus in enumerate(options.bonuses):
        is_shared = bonus.trick or bonus.takes or bonus.wins_with or bonus.least[FIRST_TRICKS] > 0
        most = max(most_times(options, bonus, n) for n in range(options.hand_size + 1))
        if is_shared and sum(bonuses.times_earned(each, number) for each in earned) > most:
            name = quoted(rules.bonuses[number].name)
            raise bad_tally(f"the sides can earn {name} only {counted(most, 'time')} between them")


def _is_open(bonus: IntBonus, tally: Tally, side: int) -> bool:
    is_of_play = bonus.trick or bonus.takes or bonus.wins_with or bonus.ranges & 1 << FIRST_TRICKS
    return bool(is_of_play) or _has_open_gap(bonus, tally, side)


def _has_open_gap(bonus: IntBonus, tally: Tally, side: int) -> bool:
    is_by_side = side in tally.bid_by_side and tally.bids[side] != NO_BID
    return is_by_side and bits.has(bonus.ranges, BID_GAP)


def _may_have_gap(bonus: IntBonus, bid: int, contract: int) -> bool:
    gaps = () if is_blind_number(bid) else range(contract - 2, -1, -2)
    return any(bonus.least[BID_GAP] <= gap <= bonus.most[BID_GAP] for gap in gaps)
