"""The kernel's structures as numpy records, which compiled code passes by address."""

import dataclasses
from functools import cache
from typing import Any

import numpy as np

from ..kernel.options import Options


def as_record(structure: Any) -> Any:
    """A record with the fields and values of one of the kernel's structures."""
    kind: type = type(structure)
    dtype = _dtype(kind)
    record = np.zeros(1, dtype)[0]
    for name in dtype.names or ():
        value = getattr(structure, name)
        if isinstance(value, list):
            record[name][: len(value)] = value
        else:
            record[name] = value
    return record


@cache
def _dtype(kind: type) -> np.dtype[Any]:
    if kind is Options:
        return np.dtype(list(Options.__annotations__.items()), align=True)
    blank = dataclasses.asdict(kind())
    columns = [(name, np.asarray(value).dtype, np.shape(value)) for name, value in blank.items()]
    return np.dtype(columns, align=True)
