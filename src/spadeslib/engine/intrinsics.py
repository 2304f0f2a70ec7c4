"""Machine instructions for the few functions that numba cannot compile, or not well.

Compiled code cannot call ``hashlib``, so they include BLAKE2b (RFC 7693) for messages of one block.
A key is four 64-bit words here, where ``rules/seeds.py`` has 32 bytes.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import config, extending, types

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

# It is typed loosely, since the decorated function is called without its first argument.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


@intrinsic
def count(_typing: Any, _mask: Any) -> tuple[Any, Callable[..., Any]]:
    """``bits.count``."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


@intrinsic
def highest(_typing: Any, _mask: Any) -> tuple[Any, Callable[..., Any]]:
    """``bits.highest``."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        undefined_at_zero = context.get_constant(types.boolean, False)
        zeros = builder.ctlz(arguments[0], undefined_at_zero)
        return builder.sub(zeros.type(63), zeros)

    return types.int64(types.int64), generate


@intrinsic
def copy_into(_typing: Any, record: Any, _source: Any) -> tuple[Any, Callable[..., Any]]:
    """``state.copy_into``. A record is the address of its bytes."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        size = context.get_constant(types.intp, record.size)
        ends = [builder.bitcast(each, ir.IntType(8).as_pointer()) for each in arguments]
        copy = builder.module.declare_intrinsic("llvm.memcpy", [v.type for v in (*ends, size)])
        builder.call(copy, [*ends, size, context.get_constant(types.boolean, False)])
        return context.get_dummy_value()

    return types.none(record, record), generate


def has_quick_deposit(processor: str, features: str) -> bool:
    """Whether to use the bit-deposit instruction. AMD has it in slow microcode before Zen 3."""
    return "+bmi2" in features and processor not in ("bdver4", "znver1", "znver2")


@intrinsic
def nth_lowest(_typing: Any, _mask: Any, _n: Any) -> tuple[Any, Callable[..., Any]]:
    """``bits.nth_lowest`` by that instruction, which saves a mispredicted loop."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        mask, n = arguments
        kind = ir.FunctionType(n.type, [n.type, n.type])
        deposit = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", (), kind)
        member = builder.call(deposit, [builder.shl(n.type(1), n), mask])
        return builder.cttz(member, context.get_constant(types.boolean, False))

    return types.int64(types.int64, types.int64), generate


@intrinsic
def heuristic_move(_typing: Any, rules: Any, state: Any, style: Any) -> tuple[Any, Any]:
    """Calls what is at ``HEURISTIC_ADDRESS``, so that random bots need no compiled heuristic."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.IntType(64), [each.type for each in arguments]).as_pointer()
        module = builder.module
        address = module.globals.get(_HEURISTIC) or ir.GlobalVariable(module, kind, _HEURISTIC)
        return builder.call(builder.load(address), arguments)

    return types.int64(rules, state, style), generate


@intrinsic
def seed_key(_typing: Any, _seed: Any) -> tuple[Any, Callable[..., Any]]:
    """``seeds.seed_key``, for the seeds of a simulation's games, which are 8 bytes long."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        digest = _digest(builder, [arguments[0]], words=4)
        return context.make_tuple(builder, signature.return_type, digest)

    return KEY(types.int64), generate


@intrinsic
def block(_typing: Any, key: Any, _purpose: Any, _number: Any) -> tuple[Any, Callable[..., Any]]:
    """``seeds.block``."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words = [builder.extract_value(arguments[0], place) for place in range(len(key))]
        digest = _digest(builder, [*words, *arguments[1:]], words=8)
        cut = [builder.and_(word, word.type(LOW_56)) for word in digest]
        return context.make_tuple(builder, signature.return_type, cut)

    return types.UniTuple(types.int64, 8)(key, types.int64, types.int64), generate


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
