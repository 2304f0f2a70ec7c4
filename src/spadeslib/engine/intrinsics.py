"""Machine instructions for the few functions that numba cannot compile, or not well.

Compiled code cannot call ``hashlib``, so they include BLAKE2b (RFC 7693) for messages of one block.
A key is four 64-bit words here, where ``rules/seeds.py`` has 32 bytes.
"""

import ctypes
from collections.abc import Callable
from functools import wraps
from typing import Any

from llvmlite import binding, ir
from numba import config, extending, types
from numba.core import cgutils

from ..rules.seeds import LOW_56

# What numba compiles for: this machine, unless the user has named another.
_config: Any = config
PROCESSOR: str = _config.CPU_NAME or binding.get_host_cpu_name()
FEATURES: str = _config.CPU_FEATURES
if FEATURES is None:
    FEATURES = binding.get_host_cpu_features().flatten()
KEY = types.UniTuple(types.int64, 4)

HEURISTIC_ADDRESS, _HEURISTIC = ctypes.c_void_p(), f"{__name__}.heuristic"
binding.add_symbol(_HEURISTIC, ctypes.addressof(HEURISTIC_ADDRESS))

_INITIAL = (
    0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
    0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179,
)  # fmt: skip
# A hexadecimal digit for each word: the order in which a round reads the message,
_SCHEDULE = (
    "0123456789ABCDEF", "EA489FD61C02B753", "B8C052FDAE367194", "7931DCBE265A40F8",
    "905724AFE1BC683D", "2C6A0B834D75FE19", "C51FED4A0763928B", "DB7EC13950F4862A",
    "6FE9B308C2D714A5", "A2847615FB9E3CD0", "0123456789ABCDEF", "EA489FD61C02B753",
)  # fmt: skip
# and the columns and diagonals of the state that it mixes.
_MIXES = ("048C", "159D", "26AE", "37BF", "05AF", "16BC", "278D", "349E")
_UNKEYED = 0x01010000
_ALL_ONES = (1 << 64) - 1
_DEFINED_AT_ZERO = cgutils.false_bit


def intrinsic(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Decorate a function that emits instructions. Compiled code calls it without ``builder``."""

    def define(emit: Callable[..., Any]) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, *arguments)

        # numba reads the names of the parameters.
        return extending.intrinsic(wraps(emit)(lambda _typing, *kinds: (result(*kinds), generate)))

    return define


@intrinsic(types.int64)
def count(builder: Any, mask: Any) -> Any:
    """``bits.count``."""
    return builder.ctpop(mask)


@intrinsic(types.int64)
def highest(builder: Any, mask: Any) -> Any:
    """``bits.highest``."""
    return builder.sub(mask.type(63), builder.ctlz(mask, _DEFINED_AT_ZERO))


@extending.intrinsic
def copy_into(_typing: Any, record: Any, _source: Any) -> tuple[Any, Callable[..., Any]]:
    """``state.copy_into``. It needs the record's type for its size, so it has numba's own form."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        size = context.get_constant(types.intp, record.size)
        cgutils.raw_memcpy(builder, arguments[0], arguments[1], size, itemsize=1)

    return types.none(record, record), generate


def has_quick_deposit(processor: str, features: str) -> bool:
    """Whether to use the bit-deposit instruction. AMD has it in slow microcode before Zen 3."""
    return "+bmi2" in features and processor not in ("bdver4", "znver1", "znver2")


@intrinsic(types.int64)
def nth_lowest(builder: Any, mask: Any, n: Any) -> Any:
    """``bits.nth_lowest`` by that instruction, which saves a mispredicted loop."""
    kind = ir.FunctionType(n.type, [n.type, n.type])
    deposit = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", (), kind)
    member = builder.call(deposit, [builder.shl(n.type(1), n), mask])
    return builder.cttz(member, _DEFINED_AT_ZERO)


@intrinsic(types.int64)
def heuristic_move(builder: Any, rules: Any, state: Any, style: Any) -> Any:
    """Calls what is at ``HEURISTIC_ADDRESS``, so that random bots need no compiled heuristic."""
    kind = ir.FunctionType(ir.IntType(64), [rules.type, state.type, style.type]).as_pointer()
    module = builder.module
    address = module.globals.get(_HEURISTIC) or ir.GlobalVariable(module, kind, _HEURISTIC)
    return builder.call(builder.load(address), [rules, state, style])


@intrinsic(KEY)
def seed_key(builder: Any, seed: Any) -> Any:
    """``seeds.seed_key``, for the seeds of a simulation's games, which are 8 bytes long."""
    return cgutils.pack_array(builder, _digest(builder, [seed], words=4))


@intrinsic(types.UniTuple(types.int64, 8))
def block(builder: Any, key: Any, purpose: Any, number: Any) -> Any:
    """``seeds.block``."""
    digest = _digest(builder, [*cgutils.unpack_tuple(builder, key), purpose, number], words=8)
    return cgutils.pack_array(builder, [builder.and_(word, word.type(LOW_56)) for word in digest])


def _digest(builder: Any, message: list[Any], words: int) -> list[Any]:
    """Emit the instructions that hash a message of whole words."""
    word = message[0].type
    start = [_INITIAL[0] ^ _UNKEYED ^ 8 * words, *_INITIAL[1:]]
    state = [*start, *_INITIAL]
    state[12] ^= 8 * len(message)
    state[14] ^= _ALL_ONES
    v = list(map(word, state))
    padded = message + [word(0)] * (16 - len(message))

    def stir(changed: int, other: int, bits: int) -> None:
        both = builder.xor(v[changed], v[other])
        v[changed] = builder.or_(builder.lshr(both, word(bits)), builder.shl(both, word(64 - bits)))

    for order in _SCHEDULE:
        inputs = (padded[int(digit, 16)] for digit in order)
        for mix in _MIXES:
            a, b, c, d = (int(digit, 16) for digit in mix)
            for first_turn, second_turn in ((32, 24), (16, 63)):
                v[a] = builder.add(builder.add(v[a], v[b]), next(inputs))
                stir(d, a, first_turn)
                v[c] = builder.add(v[c], v[d])
                stir(b, c, second_turn)
    return [builder.xor(builder.xor(v[n], v[n + 8]), word(start[n])) for n in range(words)]
