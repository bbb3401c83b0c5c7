"""NumPy arrays as the core's columns. What their cells mean is for the core to decide."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from decimal import Decimal
from itertools import repeat
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from varsieve._sparse import SparseCells

_BOOLEANS = (bool, np.bool_)
_NUMBERS = (*_BOOLEANS, int, float, np.integer, np.floating, Decimal, type(None))
_COMPOUND = (Collection, complex, np.complexfloating)
_DAY = np.timedelta64(1, "D")
_EPOCH = np.datetime64(0, "D")


class Block(NamedTuple):
    """Adjacent columns of one kind. The core borrows `cells`, whatever their strides."""

    #: None numbers the columns by their place in the table: x1, x2, ...
    names: Sequence[str] | None
    #: Rows by columns: numbers, or indices into `levels`. NaN is a missing value.
    cells: NDArray[np.float64] | SparseCells
    kind: Literal["numeric", "text", "factor"] = "numeric"
    levels: Sequence[str] = ()


class UnreadableError(ValueError):
    """The cells are neither numbers, text nor dates."""


def as_array(values: Any) -> NDArray[Any]:
    """The values as an array, without a copy if they are one already."""
    if isinstance(values, np.ndarray):
        return values if isinstance(values, np.ma.MaskedArray) else np.asarray(values)
    try:
        array = np.asarray(values)
    except ValueError:  # Lists of different lengths.
        return np.fromiter(values, dtype=object)
    # NumPy makes every cell of a mixed list text, in its own spelling.
    return np.asarray(values, dtype=object) if array.dtype.kind in "US" else array


def read_matrix(names: Sequence[str] | None, array: NDArray[Any]) -> list[Block]:
    """One block for a matrix of numbers, and otherwise one for each column."""
    numbers = _as_numbers(array)
    if numbers is not None:
        return [Block(names, numbers)]
    return [
        read_column(f"x{j + 1}" if names is None else names[j], column)
        for j, column in enumerate(array.T)
    ]


def read_column(name: str, array: NDArray[Any]) -> Block:
    if array.ndim != 1:
        raise UnreadableError(f'"{name}" must be one column, not of shape {array.shape}.')
    numbers = _as_numbers(array)
    if numbers is not None:
        return Block([name], numbers[:, np.newaxis])
    cells = (array.astype(str) if array.dtype.kind == "S" else array).tolist()
    for held in set(map(type, cells)):
        if issubclass(held, _COMPOUND) and not issubclass(held, str):
            raise UnreadableError(
                f'Column "{name}" holds values of type {held.__name__}, which are not real '
                "numbers, text or dates. Convert it, or leave it out."
            )
    return encode(name, cells, "text", dict.fromkeys(cells))


def encode(
    name: str, cells: list[Any], kind: Literal["text", "factor"], values: Iterable[Any]
) -> Block:
    """Code cells by their place among `values`. None, and any cell not among them, is missing."""
    levels: dict[str, int] = {}
    code_of = {
        value: levels.setdefault(label(value), len(levels)) for value in values if value is not None
    }
    codes = np.fromiter(map(code_of.get, cells, repeat(np.nan)), np.float64, len(cells))
    return Block([name], codes[:, np.newaxis], kind, list(levels))


def is_label(given: Any) -> bool:
    """Whether it can name a column. pandas labels them with numbers by default."""
    return isinstance(given, str | int | np.integer) and not isinstance(given, bool)


def label(value: Any) -> str:
    """NaN, NaT and pandas.NA print as marks that the core reads as missing."""
    if isinstance(value, timedelta):
        return str(value / timedelta(days=1))
    return str(int(value) if isinstance(value, _BOOLEANS) else value)


def _as_numbers(array: NDArray[Any]) -> NDArray[np.float64] | None:
    """The cells as float64, with times in days, or None if they are not all numbers."""
    kind = array.dtype.kind
    if kind == "M":
        array = array - _EPOCH
    if kind in "mM":
        array = array / _DAY
    elif kind == "O":
        held = set(map(type, np.asarray(array).flat))
        if not all(issubclass(one, _NUMBERS) for one in held):
            return None
    elif kind not in "biuf":
        return None
    if isinstance(array, np.ma.MaskedArray):
        array = np.ma.filled(array.astype(np.float64), np.nan)
    numbers = np.asarray(array, dtype=np.float64)
    return numbers if numbers.flags.aligned else numbers.copy()
