"""The random numbers of deals and bots. A seed keeps its deals, so no detail here may change."""

import hashlib
import struct

LOW_32 = (1 << 32) - 1
LOW_56 = (1 << 56) - 1

# What a block of random words is for.
FOR_DEAL, FOR_SEATS, FOR_GAME_SEED = range(3)
_DEALER_WORD = 4


def seed_key(seed: int) -> bytes:
    """The 256-bit key that everything drawn from this seed depends on."""
    as_bytes = seed.to_bytes(seed.bit_length() // 8 + 1, "little", signed=True)
    return hashlib.blake2b(as_bytes, digest_size=32).digest()


def block(key: bytes, purpose: int, number: int) -> list[int]:
    """Eight random words, cut to 56 bits so that they can be multiplied."""
    digest = hashlib.blake2b(key + struct.pack("<2Q", purpose, number)).digest()
    return [word & LOW_56 for word in struct.unpack("<8Q", digest)]


def first_dealer(key: bytes, seats: int) -> int:
    """The dealer of the first hand, where none is given."""
    return block(key, FOR_SEATS, 0)[_DEALER_WORD] * seats >> 56


def game_seed(key: bytes, deals: int) -> int:
    """The seed of one of a simulation's sequences of deals. Its top bit makes it 8 bytes long."""
    return block(key, FOR_GAME_SEED, deals)[0] | 1 << 62


def draw(key: int, counter: int) -> int:
    """The 32 random bits at this place in the stream of a 56-bit key."""
    return _mix(_mix((key + counter) & LOW_32) ^ ((key >> 32) + (counter >> 32)))


def _mix(bits: int) -> int:
    # Both multipliers are under 2**31, which keeps each product within 63 bits.
    bits = (bits ^ bits >> 16) * 0x21F0AAAD & LOW_32
    bits = (bits ^ bits >> 15) * 0x735A2D97 & LOW_32
    return bits ^ bits >> 15
