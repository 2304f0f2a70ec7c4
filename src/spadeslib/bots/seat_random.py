"""Each seat's own stream of random numbers."""

import random
from typing import Any

from ..rules.seeds import FOR_SEATS, LOW_56, block, draw, seed_key


class SeatRandom(random.Random):
    """A counter-based generator: cheap to create, and the same in both engines."""

    def __init__(self, key: int = 0, counter: int = 0) -> None:
        super().__init__(key)
        self.setstate((key, counter))

    def seed(self, a: Any = None, version: int = 2) -> None:  # noqa: ARG002
        """Restart the stream. An integer is used as the key, and anything else is hashed to one."""
        key = a if isinstance(a, int) else random.Random(a).getrandbits(56)
        self.setstate((key & LOW_56, 0))

    def getstate(self) -> tuple[Any, ...]:
        """The key and the counter."""
        return self._key, self._counter

    def setstate(self, state: tuple[Any, ...]) -> None:
        """Set the key and the counter."""
        self._key, self._counter = state

    def getrandbits(self, k: int, /) -> int:
        """``k`` random bits, at one draw for every 32."""
        if 0 < k <= 32:
            self._counter += 1
            return draw(self._key, self._counter - 1) >> 32 - k
        if k < 0:
            raise ValueError("the number of bits must not be negative")
        drawn = 0
        for _ in range(0, k, 32):
            drawn = drawn << 32 | draw(self._key, self._counter)
            self._counter += 1
        return drawn >> (-k % 32)

    def random(self) -> float:
        """A number from 0 up to 1."""
        return self.getrandbits(53) / (1 << 53)


def seat_streams(seed: int, seats: int) -> list[SeatRandom]:
    """A stream for each seat."""
    return [SeatRandom(key) for key in block(seed_key(seed), FOR_SEATS, 0)[:seats]]
