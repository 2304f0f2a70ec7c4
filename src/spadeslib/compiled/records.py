"""The kernel's structures as numpy records, which compiled code passes by address."""

import dataclasses
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernel.options import Options


def as_record(structure: object) -> Any:
    """A record with the fields and values of one of the kernel's structures."""
    return as_records(type(structure), [structure])[0]


def as_records(kind: type, structures: Sequence[object]) -> NDArray[np.void]:
    """An array of such records. A list that is shorter than its field is filled up with zeros."""
    dtype, lengths = _layout(kind)

    def value(structure: object, name: str) -> Any:
        given = getattr(structure, name)
        return given + [0] * (lengths[name] - len(given)) if lengths[name] else given

    return np.array([tuple(value(each, name) for name in lengths) for each in structures], dtype)


@cache
def _layout(kind: type) -> tuple[np.dtype[np.void], dict[str, int]]:
    if kind is Options:
        blank = {name: field() for name, field in Options.__annotations__.items()}
    else:
        blank = dataclasses.asdict(kind())
    columns = [(name, np.asarray(value).dtype, np.shape(value)) for name, value in blank.items()]
    return np.dtype(columns, align=True), {name: sum(shape) for name, _, shape in columns}
