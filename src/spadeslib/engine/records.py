"""Dataclasses as numpy records, which is the form in which compiled code takes them."""

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from functools import cache, partial
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


def as_record(structure: object) -> Any:
    """A record with the fields and values of a structure."""
    return as_records(type(structure), [structure])[0]


def as_records(kind: type, structures: Sequence[object]) -> NDArray[np.void]:
    """An array of such records. A list that is shorter than its field is filled up with zeros."""
    return np.array([_values(each, dtype_of(kind)) for each in structures], dtype_of(kind))


@cache
def dtype_of(kind: Any) -> np.dtype[np.void]:
    """The record type of a dataclass, whose fields are numbers, dataclasses or lists of either."""
    columns: list[Any] = []
    for field in fields(kind):
        if is_dataclass(field.type):
            columns.append((field.name, dtype_of(cast("Any", field.type))))
        elif callable(field.default_factory):
            blank = field.default_factory()
            item: Any = type(blank[0])
            each = dtype_of(item) if is_dataclass(blank[0]) else np.array(blank).dtype
            columns.append((field.name, field.metadata.get("dtype", each), np.shape(blank)))
        else:
            columns.append((field.name, field.type))
    return np.dtype(columns, align=True)


def _values(value: Any, dtype: np.dtype[Any]) -> Any:
    if dtype.names:
        return tuple(_values(getattr(value, name), dtype[name]) for name in dtype.names)
    if dtype.shape and dtype.base.names:
        value = [_values(each, dtype.base) for each in value]
    return value + [0] * (dtype.shape[0] - len(value)) if dtype.shape else value


def from_record(kind: Callable[..., T], values: tuple[Any, ...]) -> T:
    """The structure that has the values of a record's ``item()``."""
    converters = _converters(kind)
    return kind(*[v if f is None else f(v) for f, v in zip(converters, values, strict=True)])


@cache
def _converters(kind: Any) -> list[Callable[[Any], object] | None]:
    return list(map(_converter, fields(kind)))


def _converter(field: Any) -> Callable[[Any], object] | None:
    if is_dataclass(field.type):
        return partial(from_record, cast("Any", field.type))
    return np.ndarray.tolist if callable(field.default_factory) else None
