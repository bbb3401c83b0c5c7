"""Dask data frames and arrays, reduced by a tree of merges on whichever scheduler is current."""

from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import dask

from varsieve import _core
from varsieve._chunks import Chunk, Reducer, Saved, is_name

#: The tree's shape follows from the partitions alone, so the workers do not change the rounding.
_MERGED_AT_ONCE = 8


class Partitions(NamedTuple):
    whole: Chunk

    def reduce(self, reducer: Reducer) -> Saved:
        data, y, weights = self.whole
        lengths = None
        # Counting a data frame's rows takes a pass over it.
        if reducer.has_folds or not _is_frame(data) or _needs_cutting(y) or _needs_cutting(weights):
            lengths = _lengths(data)
        tables = _pieces(data, lengths)
        roles = [
            [given] * len(tables) if is_name(given) else _pieces(given, lengths)
            for given in (y, weights)
        ]
        if any(len(pieces) != len(tables) for pieces in roles):
            raise ValueError("The response and the weights must have the table's partitions.")
        starts = accumulate(lengths or [0] * len(tables), initial=0)
        digest = dask.delayed(_digest)
        parts = [digest(reducer, *one) for one in zip(tables, *roles, starts, strict=False)]
        # The first shows whether a summary will serve, before the rest are read.
        first = parts[0].compute()
        reducer([first])
        parts[0] = dask.delayed(first, traverse=False)
        while len(parts) > 1:
            parts = [
                dask.delayed(_merge)(reducer, parts[start : start + _MERGED_AT_ONCE])
                for start in range(0, len(parts), _MERGED_AT_ONCE)
            ]
        saved: Saved = parts[0].compute()
        return saved

    def collect(self, need: ValueError) -> Chunk:
        data = self.whole.data
        _core.require_room_for(sum(_lengths(data)), data.shape[1], str(need))
        return Chunk(*dask.compute(*self.whole))


def _digest(reducer: Reducer, data: Any, y: Any, weights: Any, first_row: int) -> Saved:
    return reducer([], Chunk(data, y, weights), first_row)


def _merge(reducer: Reducer, parts: list[Saved]) -> Saved:
    return reducer(parts)


def _is_frame(data: Any) -> bool:
    """Or a series."""
    return hasattr(data, "map_partitions")


def _needs_cutting(given: Any) -> bool:
    return not is_name(given) and not _is_frame(given)


def _lengths(data: Any) -> list[int]:
    if _is_frame(data):
        return [int(length) for length in data.map_partitions(len).compute()]
    if data.ndim != 2:
        raise ValueError(f"The data must have rows and columns, not the shape {data.shape}.")
    return list(_with_known_chunks(data).chunks[0])


def _with_known_chunks(array: Any) -> Any:
    is_known = all(isinstance(size, int) for size in array.shape)
    return array if is_known else array.copy().compute_chunk_sizes()


def _pieces(data: Any, lengths: list[int] | None) -> list[Any]:
    """Delayed runs of whole rows, of these lengths unless `data` has partitions of its own."""
    if _is_frame(data) or lengths is None:
        return list(data.to_delayed())
    is_lazy = hasattr(data, "__dask_graph__")
    data = _with_known_chunks(data) if is_lazy else data
    if len(data) != sum(lengths):
        raise ValueError(f"The table has {sum(lengths)} rows, but there are {len(data)} values.")
    if is_lazy:
        return list(data.rechunk((tuple(lengths), *data.shape[1:])).to_delayed().ravel())
    edges = pairwise(accumulate(lengths, initial=0))
    return [dask.delayed(data[start:end], traverse=False) for start, end in edges]
