"""Measured figures with their confidence intervals, and the exact sums that they come from."""

from __future__ import annotations

import math
import operator
from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import NormalDist
from types import MappingProxyType
from typing import NamedTuple

import attrs

RISK = 0.05
_MANY_DEGREES = 200
_FEW_EVENTS = 5

# A quantity to measure: the sum of some columns of a sample, each with a weight.
Terms = Mapping[int, int]
# The least and the most that a figure can be.
Bounds = tuple[float, float]


@attrs.frozen
class Estimate:
    """A measured figure with its 95% confidence interval.

    The interval stays within what the figure can be. For points, its ends are infinite where there
    were too few games to find them, and a count for each game has no upper end if some were
    abandoned. A figure that the rules fix has no width, so the rate of an impossible event is
    ``Estimate(0, 0, 0)``. ``float(estimate)`` is its value.
    """

    value: float = attrs.field(eq=lambda value: None if math.isnan(value) else value)
    """It is NaN for a share of the finished games, if there are none."""
    low: float
    high: float

    def to_dict(self) -> dict[str, float | None]:
        """The estimate, ready for JSON, in which NaN or an infinite end is ``None``."""
        return {name: x if math.isfinite(x) else None for name, x in attrs.asdict(self).items()}

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        spec = spec or ".4g"
        value, low, high = (format(each, spec) for each in attrs.astuple(self))
        value = "unknown" if math.isnan(self.value) else value
        if math.isinf(self.low):
            return f"{value} ({'range unknown' if math.isinf(self.high) else f'{high} or less'})"
        return f"{value} ({low} {'or more' if math.isinf(self.high) else f'to {high}'})"

    def __str__(self) -> str:
        return format(self)


def estimate_mean(value: float, variance: float, samples: int, risk: float = RISK) -> Estimate:
    """A Student's t interval for a mean, given the variance of that mean."""
    margin = student_t(samples - 1, risk) * math.sqrt(variance) if samples > 1 else math.inf
    return Estimate(value, value - margin, value + margin)


def estimate_share(
    value: float, variance: float, samples: int, trials: int, risk: float = RISK
) -> Estimate:
    """A Wilson interval for a proportion. ``trials`` is used only if the variance is 0."""
    critical, size = -NormalDist().inv_cdf(risk / 2), float(trials)
    if variance:
        critical, size = student_t(samples - 1, risk), value * (1 - value) / variance

    def lower_end(share: float) -> float:
        # After a few events Wilson's end is too far from 0, so half of one is taken off.
        events = max(share * size - 0.5, 0) if share * size < _FEW_EVENTS else share * size
        margin = critical * math.sqrt(events * (1 - events / size) + critical**2 / 4)
        return events**2 / size / (events + critical**2 / 2 + margin)

    return Estimate(value, lower_end(value), 1 - lower_end(1 - value))


@lru_cache
def student_t(degrees: int, risk: float = RISK) -> float:
    """The size that Student's t exceeds, on either side, with the chance ``risk``.

    From Abramowitz and Stegun, Handbook of Mathematical Functions: the series 26.7.3 and 26.7.4,
    inverted by bisection, and for many degrees of freedom the expansion 26.7.5.
    """
    if degrees > _MANY_DEGREES:
        z = NormalDist().inv_cdf(1 - risk / 2)
        return z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)
    odd, low, high = degrees % 2, 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        series, term = 0.0, math.sin(angle) * math.cos(angle) ** odd
        for power in range(odd, degrees - 1, 2):
            series += term
            term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
        within = (angle + series) * 2 / math.pi if odd else series
        low, high = (angle, high) if within < 1 - risk else (low, angle)
    return math.sqrt(degrees) * math.tan(low)


class Ratio(NamedTuple):
    """One total over another. A share is a ratio that lies from 0 to 1."""

    top: Terms
    bottom: Terms
    is_share: bool
    unfinished: Terms = MappingProxyType({})
    """The games whose end is unknown. A share leaves them out, and a mean is short of them."""

    @property
    def bounds(self) -> Bounds:
        """What it can be, if nothing is known of the rules."""
        return (0.0, 1.0) if self.is_share else (-math.inf, math.inf)

    def shifted(self, columns: int) -> Ratio:
        """The same ratio, with ``columns`` added to each column number."""
        top, bottom, unfinished = (
            {column + columns: weight for column, weight in terms.items()}
            for terms in (self.top, self.bottom, self.unfinished)
        )
        return Ratio(top, bottom, self.is_share, unfinished)

    def extremes(self) -> tuple[Ratio, Ratio]:
        """The share if every unfinished game went against it, and if every one went for it."""
        most, whole = (_add_terms(terms, self.unfinished) for terms in (self.top, self.bottom))
        return Ratio(self.top, whole, True), Ratio(most, whole, True)


@attrs.frozen(repr=False)
class Totals:
    """The sums, and sums of products, of samples. They are exact, so their order is irrelevant."""

    samples: int
    sums: tuple[int, ...]
    products: tuple[tuple[int, ...], ...]

    @staticmethod
    def of(samples: Sequence[Sequence[int]]) -> Totals:
        """The totals of some rows of counts."""
        columns = list(zip(*samples, strict=True))
        products: list[tuple[int, ...]] = []
        for place, a in enumerate(columns):  # The table is symmetric, so half of it is copied.
            rest = [sum(map(operator.mul, a, b)) for b in columns[place:]]
            products.append((*[row[place] for row in products], *rest))
        return Totals(len(samples), tuple(map(sum, columns)), tuple(products))

    def __add__(self, other: Totals) -> Totals:
        return Totals(
            self.samples + other.samples,
            _add_vectors(self.sums, other.sums),
            tuple(map(_add_vectors, self.products, other.products)),
        )

    def total(self, terms: Terms) -> int:
        """The quantity, summed over all samples."""
        return sum(self.sums[column] * weight for column, weight in terms.items())

    def estimate(
        self, ratio: Ratio, risk: float = RISK, bounds: Bounds | None = None
    ) -> Estimate | None:
        """The ratio with its interval, or ``None`` if its denominator is 0.

        The interval allows for whatever the unfinished games might have given.
        """
        if not self.total(ratio.bottom):
            return None
        found = self._observed(ratio, risk, bounds)
        if not self.total(ratio.unfinished) or bounds == (0, 0):
            return found
        if not ratio.is_share:
            return attrs.evolve(found, high=math.inf)
        least, most = (self._observed(each, risk, bounds) for each in ratio.extremes())
        return Estimate(found.value, least.low, most.high)

    def _observed(self, ratio: Ratio, risk: float, bounds: Bounds | None) -> Estimate:
        """The ratio over the samples as they are, with the kind of interval that suits it."""
        trials, value = self.total(ratio.bottom), self._value(ratio)
        variance = self._variance(self._residual(ratio), trials**2)
        least, most = bounds = bounds or ratio.bounds
        if least == most:
            return Estimate(value, value, value)
        if ratio.is_share and not variance:  # Each sample then counts as one trial.
            return estimate_share(value, 0, self.samples, min(trials, self.samples), risk)
        if math.isinf(most):
            # A margin's terms cancel unless a rotated pair differs, so allow for one that does.
            whole = ratio._replace(top={column: abs(each) for column, each in ratio.top.items()})
            one_pair = self._variance(self._residual(whole), trials**2) / self.samples
            variance = max(variance, one_pair)
        elif self.samples > 1 and value not in bounds:
            return _estimate_between(bounds, value, variance, self.samples, trials, risk)
        variance = variance or _unseen_variance(trials)
        return _clipped(estimate_mean(value, variance, self.samples, risk), bounds)

    def difference(self, first: Ratio, second: Ratio, risk: float, bounds: Bounds) -> Estimate:
        """The second ratio less the first, where both are measured on the same samples."""
        m, n = self.total(first.bottom), self.total(second.bottom)
        before, after = self._residual(first), self._residual(second)
        residual = {c: after.get(c, 0) * m**2 - before.get(c, 0) * n**2 for c in before | after}
        # Where few pairs differ their variance is too low, so allow for one that is unrelated.
        unpaired = self._variance(before, m**2) + self._variance(after, n**2)
        unseen = max(_unseen_variance(min(m, n)), unpaired / self.samples)
        variance = max(self._variance(residual, (m * n) ** 2), unseen)
        change = self._value(second) - self._value(first)
        found = estimate_mean(change, variance, self.samples, risk)
        (first_fall, first_rise), (second_fall, second_rise) = map(self._leeway, (first, second))
        low, high = found.low - first_rise - second_fall, found.high + first_fall + second_rise
        return _clipped(Estimate(change, low, high), bounds)

    def _value(self, ratio: Ratio) -> float:
        return self.total(ratio.top) / self.total(ratio.bottom)

    def _leeway(self, ratio: Ratio) -> tuple[float, float]:
        """How far the ratio could fall, and rise, if the unfinished games were played out."""
        if not ratio.is_share:
            return 0, math.inf if self.total(ratio.unfinished) else 0
        least, most = map(self._value, ratio.extremes())
        return self._value(ratio) - least, most - self._value(ratio)

    def _residual(self, ratio: Ratio) -> dict[int, int]:
        """What one sample adds to the ratio's error, to first order (the delta method).

        To stay whole numbers, the weights are multiplied by the square of the ratio's denominator.
        """
        top, bottom = self.total(ratio.top), self.total(ratio.bottom)
        return {
            column: ratio.top.get(column, 0) * bottom - ratio.bottom.get(column, 0) * top
            for column in {*ratio.top, *ratio.bottom}
        }

    def _variance(self, residual: Terms, scale: int) -> float:
        terms = residual.items()
        squares = sum(a * b * self.products[i][j] for i, a in terms for j, b in terms)
        return squares / scale**2 * self.samples / max(self.samples - 1, 1)


def _estimate_between(
    bounds: Bounds, value: float, variance: float, samples: int, trials: int, risk: float
) -> Estimate:
    """A Wilson interval for a figure, as a share of the way from its least to its most."""
    least, span = bounds[0], bounds[1] - bounds[0]
    share = (value - least) / span
    # Where few samples differ their variance is too low, so it is raised, but not beyond that of
    # independent trials.
    independent = span * share * (1 - share) / trials
    variance = max(variance, min(variance + _unseen_variance(trials), independent))
    found = estimate_share(share, variance / span**2, samples, trials, risk)
    return Estimate(value, least + span * found.low, least + span * found.high)


def _unseen_variance(trials: int) -> float:
    """The variance that allows for a count that is off by four, though all samples agree."""
    return (2 / trials) ** 2


def _clipped(found: Estimate, bounds: Bounds) -> Estimate:
    return Estimate(found.value, max(found.low, bounds[0]), min(found.high, bounds[1]))


def _add_terms(a: Terms, b: Terms) -> Terms:
    return {column: a.get(column, 0) + b.get(column, 0) for column in {*a, *b}}


def _add_vectors(a: Sequence[int], b: Sequence[int]) -> tuple[int, ...]:
    return tuple(map(operator.add, a, b))
