"""From a seed to the random words that deals and bots use."""

import hashlib
import struct

from . import chance


def seed_key(seed: int) -> bytes:
    """The 256-bit key that everything drawn from this seed depends on."""
    as_bytes = seed.to_bytes(seed.bit_length() // 8 + 1, "little", signed=True)
    return hashlib.blake2b(as_bytes, digest_size=32).digest()


def block(key: bytes, purpose: int, number: int) -> list[int]:
    """Eight random words, cut to the 56 bits that the kernel can multiply."""
    digest = hashlib.blake2b(key + struct.pack("<2Q", purpose, number)).digest()
    return [word & chance.LOW_56 for word in struct.unpack("<8Q", digest)]


def drawn_dealer(seed: int, seats: int) -> int:
    """The dealer of the first hand, where none is given."""
    return chance.first_dealer(
        block(seed_key(seed), chance.FOR_SEATS, 0)[chance.DEALER_WORD], seats
    )


def game_seed(key: bytes, deals: int) -> int:
    """The seed of one of a simulation's sequences of deals. Its top bit makes it 8 bytes long."""
    return block(key, chance.FOR_GAME_SEED, deals)[0] | 1 << 62
