"""The cache's key: a hash of the code and constants in memory, whatever is on the disk."""

import hashlib
import re
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_PACKAGE = __name__.partition(".")[0]


def fingerprint(*values: object) -> str:
    """A hash of these values, and of all that the functions among them name.

    It leaves out comments, docstrings, and the places of the code in its files.
    """
    digest = hashlib.sha256()
    seen: dict[object, int] = {}

    def add(value: Any) -> None:
        if isinstance(value, FunctionType | type):
            is_new = value not in seen
            add(seen.setdefault(value, len(seen)))
            if not is_new:
                return
        parts = _parts(value)
        text = re.sub(r" at 0x\w+", "", repr(value)) if parts is None else f"{len(parts)} parts"
        digest.update(f"{type(value).__name__} {text}\n".encode())
        for part in parts or ():
            add(part)

    add(values)
    return digest.hexdigest()[:32]


def _parts(value: Any) -> list[Any] | None:
    """What decides how a value compiles, or ``None`` if its ``repr`` says it all."""
    match value:
        case FunctionType():
            code, cells = value.__code__, [cell.cell_contents for cell in value.__closure__ or ()]
            constants = (None if each is value.__doc__ else each for each in code.co_consts)
            plain = code.replace(co_consts=tuple(constants))
            return [plain, value.__defaults__, cells, _globals(code, value.__globals__)]
        case CodeType():
            return [value.co_code, value.co_consts, value.co_names, value.co_varnames]
        case type() if issubclass(value, tuple):
            return [value.__name__, *map(vars(value).get, ("_fields", "_field_defaults"))]
        case type() if value.__module__.startswith(_PACKAGE):
            methods = (each for name, each in vars(value).items() if "annotate" not in name)
            return [*value.__bases__, *(each for each in methods if type(each) is FunctionType)]
        case ModuleType():
            return [value.__name__]
        case np.ndarray():
            return [value.dtype.str, value.shape, value.tobytes()]
        case dict():
            return list(value.items())
        case tuple() | list():
            return list(value)
    # numba's intrinsics and functools' caches each hold a function.
    inner = getattr(value, "_defn", None) or getattr(value, "__wrapped__", None)
    return None if inner is None else [inner]


def _globals(code: CodeType, known: dict[str, Any]) -> list[Any]:
    """The globals that some code names, with what it names of the package's modules among them."""
    found = [known[name] for name in code.co_names if name in known]
    for each in found[:]:
        if isinstance(each, ModuleType) and each.__name__.startswith(_PACKAGE):
            found += [vars(each)[name] for name in code.co_names if name in vars(each)]
    return [*found, *(_globals(each, known) for each in code.co_consts if type(each) is CodeType)]
