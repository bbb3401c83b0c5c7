"""The table for a call, put together from whatever holds the user's data.

`_frames` is imported where it is needed, since narwhals is slow to load and arrays do without it.
"""

import os
import reprlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from varsieve._columns import Block, UnreadableError, as_array, read_column, read_matrix
from varsieve._sparse import from_scipy, is_sparse

_ARRAYS = (np.ndarray, list, tuple)


class Dataset:
    """Blocks of columns, and the data frame library that they came from, if any."""

    def __init__(self, data: Any, is_unused: Callable[[str], bool] = lambda _: False) -> None:
        """A column that cannot be read is an error, unless `is_unused` holds for its name."""
        self.blocks: list[Block] = []
        self.library: str | None = None
        #: Set if the columns came without names, and so go by their places.
        self.array_width: int | None = None
        self._is_unused = is_unused
        if is_sparse(data):  # First, since SciPy's DOK format is also a dict.
            self.array_width = _width_of(data, data.shape)
            self.blocks.append(Block(None, from_scipy(data)))
        elif isinstance(data, Mapping):
            for name, values in data.items():
                self._add_column(str(name), values)
        elif isinstance(data, np.ndarray) and data.dtype.names:
            for name in data.dtype.names:
                self._add_column(name, data[name])
        elif isinstance(data, _ARRAYS):
            self._add_matrix(data)
        else:
            self._add_table(data)

    @property
    def rows(self) -> int:
        return self.blocks[0].cells.shape[0] if self.blocks else 0

    @property
    def names(self) -> list[str]:
        """Of the columns that have one."""
        return [name for block in self.blocks for name in block.names or ()]

    def append(self, name: str, values: Any) -> str:
        """Add a column under `name`, lengthened by underscores if it is taken. Returns the name."""
        while name in self.names:
            name += "_"
        self.blocks.append(_read_values(name, values))
        return name

    def rename(self, names: Sequence[str] | None) -> None:
        """Name the columns by position. None makes them x1, x2, ..."""
        start = 0
        for place, block in enumerate(self.blocks):
            end = start + block.cells.shape[1]
            self.blocks[place] = block._replace(names=None if names is None else names[start:end])
            start = end

    def _add_column(self, name: str, values: Any) -> None:
        try:
            self.blocks.append(_read_values(name, values))
        except UnreadableError:
            if not self._is_unused(name):
                raise
            self.blocks.append(Block([name], np.broadcast_to(np.nan, (len(values), 1))))

    def _add_matrix(self, data: Any) -> None:
        array = as_array(data)
        self.array_width = _width_of(data, array.shape)
        self.blocks += read_matrix(None, array)

    def _add_table(self, data: Any) -> None:
        from varsieve import _frames

        frame = _frames.as_frame(data)
        if frame is None:
            return self._add_matrix(data)
        self.library = frame.implementation.value
        for part in _frames.split(frame):
            if isinstance(part, Block):
                self.blocks.append(part)
            else:
                self._add_column(str(part.name), part)


def _width_of(data: Any, shape: tuple[int, ...]) -> int:
    if len(shape) == 2:
        return shape[1]
    if isinstance(data, str | os.PathLike):
        raise ValueError("Only select, path and accumulate read files. Read it as a table first.")
    found = f"an array of shape {shape}" if shape else type(data).__name__
    raise ValueError(
        "The data must be a data frame, a dict of columns or an array of rows by columns, "
        f"not {found}."
    )


def _read_values(name: str, values: Any) -> Block:
    if is_sparse(values):
        if values.shape[1:] not in ((), (1,)):
            raise ValueError(f'"{name}" must be one column, not of shape {values.shape}.')
        return Block([name], from_scipy(values.reshape(-1, 1)))
    if not isinstance(values, _ARRAYS):
        from varsieve import _frames

        series = _frames.as_series(values)
        if series is not None:
            return _frames.read_series(name, series)
    array = as_array(values)
    if array.ndim == 0:
        raise ValueError(f'"{name}" must have a value for each row, not {reprlib.repr(values)}.')
    return read_column(name, array[:, 0] if array.shape[1:] == (1,) else array)
