"""Machine instructions in place of the integer methods that numba lacks."""

from collections.abc import Callable
from typing import Any

from numba import extending, types

# Its result takes one argument fewer than the function that defines it.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


@intrinsic
def count(_typing: Any, _mask: Any) -> tuple[Any, Callable[..., Any]]:
    """The kernel's ``count``."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


@intrinsic
def highest(_typing: Any, _mask: Any) -> tuple[Any, Callable[..., Any]]:
    """The kernel's ``highest``."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        undefined_at_zero = context.get_constant(types.boolean, False)
        zeros = builder.ctlz(arguments[0], undefined_at_zero)
        return builder.sub(zeros.type(63), zeros)

    return types.int64(types.int64), generate
