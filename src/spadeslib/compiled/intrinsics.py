"""Machine instructions for the few functions that numba cannot compile, or not well."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core.cgutils import get_or_insert_function, raw_memcpy
from numba.core.registry import cpu_target

_DEPOSIT = "llvm.x86.bmi.pdep.64"
PROCESSOR = cpu_target.target_context.codegen().magic_tuple()
HAS_DEPOSIT = "+bmi2" in PROCESSOR[-1]

# Its result takes one argument fewer than the function that defines it.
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
        raw_memcpy(builder, arguments[0], arguments[1], size, 1)
        return context.get_dummy_value()

    return types.none(record, record), generate


@intrinsic
def deposit(_typing: Any, _bits: Any, _mask: Any) -> tuple[Any, Callable[..., Any]]:
    """Spread bits over a mask's members, which finds the nth without a mispredicted loop."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        word = arguments[0].type
        kind = ir.FunctionType(word, [word, word])
        return builder.call(get_or_insert_function(builder.module, kind, _DEPOSIT), arguments)

    return types.int64(types.int64, types.int64), generate
