"""``Style``: the habits that a ``HeuristicBot`` may have."""

from collections.abc import Iterator
from functools import lru_cache
from numbers import Real
from typing import Any

import attrs

from ..errors import SpadesError
from ..rules.bidding import MOST_TRICKS
from ..strategy.heuristic.habits import FULL_SKILL, MOST_POINTS, OWN_JUDGEMENT, IntStyle
from ..support.arguments import as_count, as_tuple, counted, listed, quoted, wrong_type


def _habit(name: str, default: int | None, least: int, most: int) -> Any:
    def check(value: Any) -> int | None:
        return None if value is None and default is None else as_count(value, name, least, most)

    return attrs.field(default=default, converter=check)


def _as_overbid(value: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise wrong_type("overbid", "a number of tricks", value)
    if not -MOST_TRICKS <= value <= MOST_TRICKS:
        bounds = f"from {-MOST_TRICKS} to {MOST_TRICKS}"
        raise SpadesError(f"overbid must be {bounds}, not {quoted(value)}")
    return float(value)


def _as_range(value: tuple[int, int] | None) -> tuple[int, int] | None:
    if value is None:
        return None
    if len(ends := as_tuple(value, "contract_range")) != 2:
        raise SpadesError("contract_range must be the least and the most, such as (8, 13)")
    least = as_count(ends[0], "the start of contract_range", 1, 2 * MOST_TRICKS)
    return least, as_count(ends[1], "the end of contract_range", least, 2 * MOST_TRICKS)


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Style:
    """Habits for a :class:`HeuristicBot`. Each is off by default, and applies where it is legal.

    Args:
        overbid: Tricks to add to each number that it bids. A fraction tips only the close hands.
        contract_range: The least and the most that it wants its side's contract to be.
        reach: By how many tricks it will change its bid to get into ``contract_range``.
        nil_bonus: Points that it adds to the worth of a nil. 1,000,000 is always nil, and
            -1,000,000 never.
        double_nil_from: It bids double nil just when it trails by this much, unless its partner
            has. 0 is always.
        blind_from: The same for a blind number.
        lose_until: It overbids and ducks until it trails by this much, unless it leads or the end
            is near.
        bag_fear: Points that it adds to the cost of a bag.
        skill: From 0 to 100. The lower it is, the more the bot miscounts its hand, forgets cards
            and overlooks bags. Only at 100 does it check its play of the last tricks.

    >>> from spadeslib.bots import Style
    >>> print(Style(overbid=-1, bag_fear=5))
    bids 1 trick under its count and plays as if a bag cost 5 points more
    """

    overbid: float = attrs.field(default=0.0, converter=_as_overbid)
    contract_range: tuple[int, int] | None = attrs.field(default=None, converter=_as_range)
    reach: int = _habit("reach", 2, 1, MOST_TRICKS)
    nil_bonus: int = _habit("nil_bonus", 0, -MOST_POINTS, MOST_POINTS)
    double_nil_from: int | None = _habit("double_nil_from", None, 0, MOST_POINTS)
    blind_from: int | None = _habit("blind_from", None, 0, MOST_POINTS)
    lose_until: int = _habit("lose_until", 0, 0, MOST_POINTS)
    bag_fear: int = _habit("bag_fear", 0, -1_000, 1_000)
    skill: int = _habit("skill", FULL_SKILL, 0, FULL_SKILL)

    def __str__(self) -> str:
        return listed(list(self._habits()) or ["plays as usual"], "and")

    def __repr__(self) -> str:
        changed = attrs.asdict(self, filter=lambda field, value: value != field.default)
        return f"Style({', '.join(f'{name}={getattr(self, name)}' for name in changed)})"

    def _habits(self) -> Iterator[str]:
        if self.overbid:
            way = "over" if self.overbid > 0 else "under"
            yield f"bids {_tricks(abs(self.overbid))} {way} its count"
        if self.contract_range:
            (least, most), by = self.contract_range, f"by up to {_tricks(self.reach)}"
            if most >= MOST_TRICKS:
                yield f"stretches its bid {by} to reach a contract of {least}"
            else:
                contract = least if least == most else f"{least} to {most}"
                yield f"moves its bid {by} for a contract of {contract}"
        if abs(self.nil_bonus) == MOST_POINTS:
            yield f"{'always' if self.nil_bonus > 0 else 'never'} bids nil"
        elif self.nil_bonus:
            yield f"bids nil as if it were worth {_points_more(self.nil_bonus)}"
        for bid, deficit in ("double nil", self.double_nil_from), ("blind", self.blind_from):
            if deficit in (0, MOST_POINTS):
                yield f"{'never' if deficit else 'always'} bids {bid}"
            elif deficit:
                yield f"bids {bid} when it trails by {deficit:,} or more"
        if self.lose_until:
            yield f"loses on purpose until it trails by {self.lose_until:,}"
        if self.bag_fear:
            yield f"plays as if a bag cost {_points_more(self.bag_fear)}"
        if self.skill < FULL_SKILL:
            yield f"makes the mistakes of a player of skill {self.skill} in {FULL_SKILL}"


def _tricks(tricks: float) -> str:
    return f"{tricks:g} trick{'' if tricks == 1 else 's'}"


def _points_more(points: int) -> str:
    return f"{counted(abs(points), 'point')} {'more' if points > 0 else 'less'}"


LEVELS = {"beginner": Style(skill=0), "casual": Style(skill=50), "heuristic": Style()}


@lru_cache(maxsize=256)
def int_style(style: Style) -> IntStyle:
    """The style in the form that ``strategy/`` reads."""
    steering = (*style.contract_range, style.reach) if style.contract_range else (0, 0, 0)
    double_nil_from, blind_from = (
        OWN_JUDGEMENT if each is None else each
        for each in (style.double_nil_from, style.blind_from)
    )
    return IntStyle(
        style.overbid, *steering, style.nil_bonus, double_nil_from, blind_from,
        style.lose_until, style.bag_fear, style.skill,
    )  # fmt: skip
