"""A measured figure with its confidence interval."""

import math

import attrs

_Z = 1.959964  # of the normal distribution, for 95%


@attrs.frozen
class Estimate:
    """A measured figure with its 95% confidence interval.

    An end is infinite where there were too few games to find it.
    """

    value: float
    low: float
    high: float

    def to_dict(self) -> dict[str, float | None]:
        """The estimate, ready for JSON, in which an infinite end is ``None``."""
        return {name: x if math.isfinite(x) else None for name, x in attrs.asdict(self).items()}

    def __format__(self, spec: str) -> str:
        spec = spec or ".4g"
        if math.isinf(self.low):
            return format(self.value, spec)
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __str__(self) -> str:
        return format(self)


def around(value: float, variance: float) -> Estimate:
    """The estimate of a mean whose error has this variance."""
    margin = _Z * math.sqrt(variance)
    return Estimate(value, value - margin, value + margin)


def share(value: float, variance: float, trials: int) -> Estimate:
    """The estimate of a share, by Wilson's interval. ``trials`` serves if there is no spread."""
    pull = _Z**2 * variance / (value * (1 - value)) if variance else _Z**2 / trials
    centre = (value + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    low, high = max(centre - margin, 0.0), min(centre + margin, 1.0)
    return Estimate(value, min(low, value), max(high, value))
