"""Has numba compile an entry point and all that it calls as one program.

With ``register_jitable``, numba optimises each function, and again inside each of its callers and
each of theirs, which takes over twice as long. Here LLVM optimises once, for the entry point.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from numba import extending, types
from numba.core import codegen, compiler
from numba.core.registry import cpu_target

# The code allocates nothing and divides by no zero, so it can do without reference counts
# and without checks of each division.
OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_rewrites": True}

_numba: Any = compiler  # numba has few annotations here.


class _Part(codegen.JITCodeLibrary):
    """One function's instructions, which are kept as they are until a program needs them."""

    def __init__(self) -> None:
        super().__init__(cpu_target.target_context.codegen(), "spadeslib")  # type: ignore[no-untyped-call]
        self.modules: list[Any] = []
        self.libraries: list[Any] = []
        self.callees: dict[str, _Part] = {}
        """By symbol: all that it calls, and that those call."""

    def add_ir_module(self, ir_module: Any) -> None:
        self.modules.append(ir_module)

    def add_linking_library(self, library: Any) -> None:
        self.libraries.append(library)


class _Program(_Part):
    """An entry point, which is joined with its callees when numba turns it into machine code."""

    def finalize(self) -> None:
        whole: Any = super(_Part, self)
        for part in (self, *self.callees.values()):
            for module in part.modules:
                whole.add_ir_module(module)
            for library in part.libraries:
                whole.add_linking_library(library)
        for symbol in self.callees:
            whole.get_function(symbol).linkage = "internal"  # So LLVM drops what it has inlined.
        whole.enable_object_caching()
        whole.finalize()


class Compiler(compiler.Compiler):
    """The ``pipeline_class`` of an entry point."""

    def __init__(self, typing: Any, target: Any, _library: Any, *others: Any) -> None:
        super().__init__(typing, target, _Program(), *others)  # type: ignore[no-untyped-call]


def register(function: Callable[..., Any]) -> Callable[..., Any]:
    """Let entry points, and other functions like this one, call it."""

    @wraps(function)  # numba reads the names and defaults of the parameters.
    def signature_for(*arguments: Any) -> Any:
        return _compile_part(function, tuple(map(types.unliteral, arguments))).signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        callee = _compile_part(function, signature.args)
        symbol, part = callee.fndesc.llvm_func_name, callee.library
        context.active_code_library.callees |= {symbol: part, **part.callees}
        # Nothing here raises an exception, and to check for one would be a third of the code.
        return context.call_internal_no_propagate(builder, callee.fndesc, signature, arguments)[1]

    extending.type_callable(function)(lambda _context: signature_for)
    extending.lower_builtin(function, types.VarArg(types.Any))(call)
    return function


@cache
def _compile_part(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    options = OPTIONS | {"nopython": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    flags = cpu_target.options.parse_as_flags(_numba.Flags(), options)
    flags.no_compile = True
    contexts = cpu_target.typing_context, cpu_target.target_context
    return _numba.compile_extra(*contexts, function, arguments, None, flags, {}, _Part())
