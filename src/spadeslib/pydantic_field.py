"""The hooks through which pydantic takes a class as a field. They import nothing until called."""

from typing import Any


class PydanticField:
    """A base for the classes whose JSON forms are in ``formats/pydantic_schemas.py``."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: Any, _handler: Any) -> Any:
        from .formats.pydantic_schemas import core_schema_of

        return core_schema_of(cls)

    @classmethod
    def __get_pydantic_json_schema__(cls, _schema: Any, handler: Any) -> Any:
        from .formats.pydantic_schemas import json_schema_of

        return json_schema_of(cls, handler.mode)


def typed_dict_schema(source: Any, handler: Any) -> Any:
    """The schema of a ``typing.TypedDict``, which pydantic refuses before Python 3.12."""
    from typing import get_type_hints

    import typing_extensions  # pydantic requires it.

    make: Any = typing_extensions.TypedDict
    twin = make(source.__name__, get_type_hints(source), total=source.__total__)
    twin.__doc__ = source.__doc__
    return handler.generate_schema(twin)
