"""A measured figure with its confidence interval."""

import math
from functools import lru_cache
from statistics import NormalDist

import attrs

__all__ = ["Estimate"]

RISK = 0.05
_MANY_DEGREES = 200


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
