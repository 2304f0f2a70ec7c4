"""The score sheet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal, cast, get_args

import attrs

from ..errors import IllegalActionError
from ..rules.bonuses import bonus_points, times_earned
from ..rules.options import IntRules
from ..rules.scoring import Score, total_points
from ..rules.seats import NOBODY
from ..rules.state import NOT_CALLED, Scoreboard
from ..support.arguments import as_integer, as_tuple, counted, expect, listed, quoted, texts
from ..support.extras import PrettyPrinted, PydanticField
from ..support.json_data import to_plain_dict
from ..values.bids import Bid
from ..values.presets import RulesLike, as_rules
from ..values.rules import SET_LIMITS, Rules, int_rules

Ending = Literal[
    "conceded", "boston", "first_hand", "sets", "target", "losing_score", "time", "max_hands"
]
"""Why a game ended. Where several apply, the first of these is given."""
ENDINGS: tuple[Ending, ...] = get_args(Ending)
# Each keyword of ``score``, and the attribute of a ``SideScore`` that keeps it.
RULINGS = {
    "adjust": "adjustment_points",
    "forfeit_tricks": "forfeited_tricks",
    "award_tricks": "awarded_tricks",
}
LEFT_OUT_AT_ZERO = (*SET_LIMITS, "forfeited_tricks", "awarded_tricks")
OF_BONUSES = ("bonuses", "bonus_points")


def _whole_number(name: str) -> int:
    def convert(value: int) -> int:  # attrs gives its annotation to the constructor.
        return value if type(value) is int else as_integer(value, name)

    return attrs.field(default=0, converter=convert)


@attrs.frozen(repr=False)
class Standing(PrettyPrinted, PydanticField):
    """A side's points, and the bags that it carries toward the next penalty."""

    points: int = _whole_number("points")
    bags: int = _whole_number("bags")
    sets: int = _whole_number("sets")
    """How often the side has been set. It is counted only under ``sets_to_lose``."""
    sets_in_a_row: int = _whole_number("sets_in_a_row")
    """Its run of sets. It is counted only under ``sets_in_a_row_to_lose``."""

    def to_dict(self) -> dict[str, int]:
        """The standing, ready for JSON. A count of sets is left out while it is 0."""
        return _without_zeros(attrs.asdict(self))

    def __repr__(self) -> str:
        return f"Standing({', '.join(f'{name}={n}' for name, n in self.to_dict().items())})"


_NOTHING, _NO_SCORE = Standing(), Scoreboard()


@attrs.frozen(repr=False)
class SideScore:
    """One side's part of a :class:`Row`. The items that end in ``points`` make the total."""

    contract: int
    """The sum of the numbers that the side bid."""
    is_set: bool
    """Whether it missed the contract."""
    new_bags: int
    """The bags that it took in this hand."""
    nil_points: int
    """Nils and double nils, won and lost."""
    contract_points: int
    """The contract, made or set."""
    bag_points: int
    """The value of the new bags."""
    penalty_points: int
    """Bag penalties, as 0 or less."""
    boston_points: int
    """The points for taking every trick."""
    adjustment_points: int
    """What the caller added."""
    total: int
    """The points for the hand."""
    standing: Standing
    """Where the side stands after it."""
    forfeited_tricks: int = 0
    """The tricks that a ruling took from it."""
    awarded_tricks: int = 0
    """The tricks that a ruling gave it."""
    bonuses: tuple[int, ...] = ()
    """How often it earned each of the rules' bonuses, in their order."""
    bonus_points: int = 0
    """What those are worth together."""

    def __str__(self) -> str:
        from ..display.text import itemised

        return itemised(self)

    def __repr__(self) -> str:
        return f"<SideScore: {self}>"


@attrs.frozen(repr=False)
class Row(PrettyPrinted):
    """One hand on the sheet."""

    # With Any for a pair, code that never gives one need not check for it.
    bids: tuple[Bid | Any, ...]
    """By seat, or by side if they were given so. One side's may then be a pair, by partner."""
    tricks_won: tuple[int | Any, ...]
    """Likewise."""
    sides: tuple[SideScore, ...]
    """The points, by side."""

    def to_dict(self) -> dict[str, Any]:
        """The row, ready for JSON.

        A side has forfeited or awarded tricks only if there are any, and bonuses if the rules do.
        """
        sides = [_without_zeros(to_plain_dict(side)) for side in self.sides]
        return to_plain_dict(self, ("bids", "tricks_won")) | {"sides": sides}

    def __repr__(self) -> str:
        count = min(len(self.tricks_won), len(self.bids))
        tricks, bids = (joined_texts(each, count) for each in (self.tricks_won, self.bids))
        tally = ", ".join(map("{}/{}".format, tricks, bids))
        return f"<Row: took/bid {tally}; {', '.join(f'{side.total:+}' for side in self.sides)}>"


def flattened(figures: Iterable[Any]) -> list[Any]:
    """Bids or tricks of a row, with any pair taken apart."""
    return [part for each in figures for part in (each if isinstance(each, tuple) else [each])]


def joined_texts(figures: Sequence[Any], count: int) -> list[str]:
    """A row's bids or tricks as text for so many seats or sides, with partners' as in ``3+4``."""
    return ["+".join(texts(flattened(figures[place::count]))) for place in range(count)]


def _without_zeros(fields: dict[str, Any]) -> dict[str, Any]:
    optional = LEFT_OUT_AT_ZERO if fields.get("bonuses") else LEFT_OUT_AT_ZERO + OF_BONUSES
    return {name: value for name, value in fields.items() if value or name not in optional}


def is_played(rules: Rules, row: Row) -> bool:
    """Whether the hand was played out. One that was thrown in has fewer tricks on the sheet."""
    return sum(flattened(row.tricks_won)) == rules.hand_size


def rulings_of(row: Row) -> dict[str, Any]:
    """The arguments that ``score`` was given for this row, leaving out any that is all zeros."""
    rulings = {name: [getattr(side, kept) for side in row.sides] for name, kept in RULINGS.items()}
    return {name: by_side for name, by_side in rulings.items() if any(by_side)}


def bonuses_of(rules: Rules, row: Row) -> dict[str, Any]:
    """The keyword ``bonuses`` as ``score_hand`` takes it for this row, if the rules have any."""
    counts = zip(*(side.bonuses for side in row.sides), strict=False)
    by_name = {bonus.name: list(each) for bonus, each in zip(rules.bonuses, counts, strict=False)}
    return {"bonuses": by_name} if by_name else {}


def side_score(
    options: IntRules,
    score: Score,
    earned: int,
    adjustment: int,
    forfeited: int,
    awarded: int,
    *standing: int,
) -> SideScore:
    """A side's part of a row, from its score, bonuses and rulings, and its new standing."""
    for_bonuses = bonus_points(options, earned)
    return SideScore(
        contract=score.contract,
        is_set=score.is_set,
        new_bags=score.new_bags,
        nil_points=score.nil_points,
        contract_points=score.contract_points,
        bag_points=score.bag_points,
        penalty_points=score.penalty_points,
        boston_points=score.boston_points,
        adjustment_points=adjustment,
        total=total_points(score) + for_bonuses + adjustment,
        standing=Standing(*standing),
        forfeited_tricks=forfeited,
        awarded_tricks=awarded,
        bonuses=tuple([times_earned(earned, n) for n in range(options.bonus_count)]),
        bonus_points=for_bonuses,
    )


@attrs.frozen(init=False, repr=False)
class ScoreSheet(PrettyPrinted):
    """The hands scored so far. :func:`score_hand` adds one.

    >>> ScoreSheet(Rules(), start=[Standing(337, 7), Standing()]).standings
    (Standing(points=337, bags=7), Standing(points=0, bags=0))
    """

    rules: Rules
    """The rules that the hands are scored under."""
    start: tuple[Standing, ...]
    """The standings before the first row, by side."""
    rows: tuple[Row, ...]
    """The hands, in order."""
    _standings: Scoreboard = attrs.field(hash=False)
    _options: IntRules = attrs.field(eq=False)

    def __init__(self, rules: RulesLike, start: Iterable[Standing] | None = None) -> None:
        rules = as_rules(rules)
        options = int_rules(rules)
        if start is None:
            start, standings = (_NOTHING,) * options.sides, _NO_SCORE
        else:
            start, standings = _checked_start(rules, start), Scoreboard()
            for side, standing in enumerate(start):
                for name, number in standing.to_dict().items():
                    getattr(standings, name)[side] = number
        self.__attrs_init__(rules, start, (), standings, options)

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Where each side stands now."""
        return tuple(side.standing for side in self.rows[-1].sides) if self.rows else self.start

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, in a win or a draw."""
        return self._standings.is_over

    @property
    def winning_side(self) -> int | None:
        """The side that has won, if one has."""
        winner = self._standings.winner
        return None if winner == NOBODY else winner

    @property
    def conceded(self) -> int | None:
        """The side that conceded, if one did."""
        side = self._standings.conceded
        return None if side == NOBODY else side

    @property
    def ending(self) -> Ending | None:
        """Why the game ended, if it has."""
        return ENDINGS[self._standings.ending] if self.is_over else None

    @property
    def time_called_at(self) -> int | None:
        """The number of the hand in or after which time was called, or 0 if before the first."""
        hand = self._standings.time_called_at
        return None if hand == NOT_CALLED else hand

    def to_dict(self) -> dict[str, Any]:
        """The sheet without its rules, ready for JSON.

        It has ``conceded`` and ``time_called_at`` only if they are not ``None``.
        """
        keys = ("start", "rows", "standings", "is_over", "winning_side", "ending")
        called = [key for key in ("conceded", "time_called_at") if getattr(self, key) is not None]
        return to_plain_dict(self, (*keys, *called))

    def __str__(self) -> str:
        from ..display.text import score_pad

        return score_pad(self).text()

    def _repr_html_(self) -> str:
        from ..display.text import score_pad

        return score_pad(self).html()

    def __repr__(self) -> str:
        points = " to ".join(str(standing.points) for standing in self.standings)
        return f"<ScoreSheet: {points} after {counted(len(self.rows), 'hand')}>"


def with_rows(sheet: ScoreSheet, rows: tuple[Row, ...], standings: Scoreboard) -> ScoreSheet:
    """A sheet with the same rules and start, and these rows."""
    changed = object.__new__(ScoreSheet)
    changed.__attrs_init__(sheet.rules, sheet.start, rows, standings, sheet._options)
    return changed


def one_each(values: Iterable[Any] | None, name: str, **counts: int) -> tuple[Any, ...]:
    """The values as a tuple, if there are as many as the ``seats`` or as the ``sides``."""
    items = as_tuple(cast("Iterable[Any]", values), name)  # It refuses None.
    if len(items) not in counts.values():
        named = [f"{count} {kind}" for kind, count in counts.items()]
        each = listed(named[: len(set(counts.values()))])  # If the counts are equal, name one.
        raise bad_tally(f"{name} needs one entry for each of the {each}, not {len(items)}")
    return items


def bad_tally(message: str, option: str | None = None) -> IllegalActionError:
    """The error for bids or counts that the rules could not produce."""
    return IllegalActionError("bad_tally", message, option)


def _checked_start(rules: Rules, start: Iterable[Standing]) -> tuple[Standing, ...]:
    standings = one_each(start, "start", sides=rules.sides)
    limit = rules.bag_limit
    for side, standing in enumerate(standings):
        expect(standing, Standing, "each entry of start")
        if standing.bags < 0 or (limit is not None and standing.bags >= limit):
            allowed = "0 or more" if limit is None else f"0 to {limit - 1}"
            raise bad_tally(
                f"side {side} cannot start with {quoted(standing.bags)} bags, only {allowed}"
            )
        for name, option in SET_LIMITS.items():
            sets, out_at = getattr(standing, name), getattr(rules, option)
            if not 0 <= sets < (out_at or 1):
                allowed = f"0 to {out_at - 1}" if out_at else f"0 without {option}"
                given = f"{quoted(sets)} {name.replace('_', ' ')}"
                raise bad_tally(f"side {side} cannot start with {given}, only {allowed}")
    return standings
