"""Optional libraries: checking that an extra is installed, and the hooks that they call."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, get_type_hints


class MissingExtraError(ModuleNotFoundError):
    """A part of the library was used whose optional dependencies are not installed."""


@contextmanager
def requires_extra(extra: str, user: str) -> Iterator[None]:
    """Turn a failed import of an optional dependency into one line that names its extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"{user} needs {error.name}: install spadeslib[{extra}]"
        raise MissingExtraError(message, name=error.name) from None


class PrettyPrinted:
    """A base for values that Hypothesis prints. Without it, their private fields would show."""

    __slots__ = ()

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        from ..formats.expressions import expression

        # IPython calls the same hook, and a saved notebook should not hold a game's seed.
        is_example = type(printer).__module__.startswith("hypothesis.")
        printer.text(expression(self) if is_example else repr(self))


class FormatsAsText(PrettyPrinted):
    """A base for values that ``format`` pads and aligns as it does their text."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class PydanticField:
    """A base for the classes whose JSON forms are in ``formats/pydantic_schemas.py``."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: Any, _handler: Any) -> Any:
        from ..formats.pydantic_schemas import core_schema_of

        return core_schema_of(cls)

    @property
    def __pydantic_serializer__(self) -> Any:
        """What pydantic asks a value for if it ignores the field's type: ``serialize_as_any``."""
        if "pydantic_core" not in sys.modules:  # Tools that list attributes must not import it.
            raise AttributeError("__pydantic_serializer__")
        from ..formats.pydantic_schemas import SERIALIZER

        return SERIALIZER


def typed_dict_schema(source: Any, handler: Any) -> Any:
    """The schema of a ``typing.TypedDict``, which pydantic refuses before Python 3.12."""
    import typing_extensions  # pydantic requires it.

    make: Any = typing_extensions.TypedDict
    twin = make(source.__name__, get_type_hints(source), total=source.__total__)
    twin.__doc__ = source.__doc__
    twin.__pydantic_config__ = {"extra": "forbid"}
    return handler.generate_schema(twin)
