"""Measured figures with their confidence intervals, and the exact sums that they come from."""

from __future__ import annotations

import math
import operator
from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import attrs

__all__ = ["Estimate"]

RISK = 0.05
_MANY_DEGREES = 200

# A quantity to measure: the sum of some columns of a sample, each with a weight.
Terms = Mapping[int, int]


@attrs.frozen
class Estimate:
    """A measured figure with its 95% confidence interval.

    An end is infinite where there were too few games to find it. A figure that the rules
    fix has no width, so the rate of an impossible event is ``Estimate(0, 0, 0)``.
    ``float(estimate)`` is its value.
    """

    value: float
    low: float
    high: float

    def to_dict(self) -> dict[str, float | None]:
        """The estimate, ready for JSON, in which an infinite end is ``None``."""
        return {name: x if math.isfinite(x) else None for name, x in attrs.asdict(self).items()}

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        spec = spec or ".4g"
        if math.isinf(self.low):
            return format(self.value, spec)
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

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
    pull = NormalDist().inv_cdf(risk / 2) ** 2 / trials
    if variance:
        pull = student_t(samples - 1, risk) ** 2 * variance / (value * (1 - value))
    centre = (value + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    low, high = max(centre - margin, 0.0), min(centre + margin, 1.0)
    return Estimate(value, min(low, value), max(high, value))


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

    def shifted(self, columns: int) -> Ratio:
        """The same ratio, with ``columns`` added to each column number."""
        top = {column + columns: weight for column, weight in self.top.items()}
        bottom = {column + columns: weight for column, weight in self.bottom.items()}
        return Ratio(top, bottom, self.is_share)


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

    def estimate(self, ratio: Ratio, risk: float = RISK) -> Estimate | None:
        """The ratio with its interval, or ``None`` if its denominator is 0."""
        trials = self.total(ratio.bottom)
        if not trials:
            return None
        value = self.total(ratio.top) / trials
        variance = self._variance(self._residual(ratio), trials**2)
        if not ratio.is_share:
            return estimate_mean(value, variance or _fallback_variance(trials), self.samples, risk)
        # If the variance is 0, each sample counts as one trial.
        return estimate_share(value, variance, self.samples, min(trials, self.samples), risk)

    def difference(self, first: Ratio, second: Ratio, risk: float = RISK) -> Estimate | None:
        """The second ratio less the first, where both are measured on the same samples."""
        before, after = self.estimate(first), self.estimate(second)
        if before is None or after is None:
            return None
        m, n = self.total(first.bottom), self.total(second.bottom)
        residual = {column: weight * m**2 for column, weight in self._residual(second).items()}
        for column, weight in self._residual(first).items():
            residual[column] = residual.get(column, 0) - weight * n**2
        variance = self._variance(residual, (m * n) ** 2) or _fallback_variance(min(m, n))
        return estimate_mean(after.value - before.value, variance, self.samples, risk)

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


def _fallback_variance(trials: int) -> float:
    """The variance to use if all samples agree. It allows for a count that is off by four."""
    return (2 / trials) ** 2


def _add_vectors(a: Sequence[int], b: Sequence[int]) -> tuple[int, ...]:
    return tuple(map(operator.add, a, b))
