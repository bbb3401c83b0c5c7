"""Tables that come a chunk of rows at a time: Parquet, Arrow, iterators and Dask."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from varsieve import _core
from varsieve._columns import is_label

Saved = dict[str, Any]


class Chunk(NamedTuple):
    """Some rows. The response and the weights are each a name, their values, or None."""

    data: Any
    y: Any
    weights: Any


class Reducer(Protocol):
    """Makes the saved forms of summaries. It can be sent to another process."""

    @property
    def has_folds(self) -> bool: ...

    def __call__(
        self, parts: list[Saved], chunk: Chunk | None = None, first_row: int | None = None
    ) -> Saved: ...


class Chunks(Protocol):
    def reduce(self, reducer: Reducer) -> Saved: ...

    def collect(self, need: ValueError) -> Chunk:
        """All the rows, which are needed for that reason. Refuses if they would not fit."""


def chunks_of(data: Any, y: Any, weights: Any) -> Chunks | None:
    """None for a table that is in memory."""
    if hasattr(data, "__dask_graph__"):
        from varsieve._dask import Partitions

        return Partitions(Chunk(data, y, weights))
    is_listed = isinstance(data, list | tuple) and len(data) > 0 and all(map(_is_path, data))
    if _is_path(data) or is_listed:
        data = _open_files([os.fspath(one) for one in (data if is_listed else [data])])
    if _is_arrow(data, "pyarrow.dataset", "Dataset"):
        columns = _data_columns(data.schema)
        data = data.scanner(columns=columns, batch_readahead=1, fragment_readahead=1)
    if _is_arrow(data, "pyarrow.dataset", "Scanner"):
        return Batches(data.to_batches, y, weights, data)
    if _is_arrow(data, "pyarrow.parquet", "ParquetFile"):
        return Batches(
            lambda: data.iter_batches(columns=_data_columns(data.schema_arrow)), y, weights
        )
    if isinstance(data, Iterator) or _is_arrow(data, "pyarrow", "RecordBatchReader"):
        return Batches(lambda: data, y, weights)
    return None


class Batches(NamedTuple):
    """Chunks in order, each a table or a tuple of a table, its response and perhaps its weights."""

    batches: Callable[[], Iterable[Any]]
    y: Any
    weights: Any
    #: Set if Arrow can read them again.
    scanner: Any = None

    def reduce(self, reducer: Reducer) -> Saved:
        if not (is_name(self.y) and is_name(self.weights)):
            raise ValueError(
                "With chunks, y and weights must name columns. To give values, make each chunk a "
                "tuple (X, y) or (X, y, weights)."
            )
        parts: list[Saved] = []
        for batch in self.batches():
            given = batch if isinstance(batch, tuple) else (batch,)
            parts = [reducer(parts, Chunk(*given, *(self.y, self.weights)[len(given) - 1 :]))]
        if not parts:
            raise ValueError("The table has no rows.")
        return parts[0]

    def collect(self, need: ValueError) -> Chunk:
        if self.scanner is None:
            raise need
        columns = len(self.scanner.projected_schema)
        _core.require_room_for(self.scanner.count_rows(), columns, str(need))
        return Chunk(self.scanner.to_table(), self.y, self.weights)


def is_name(given: Any) -> bool:
    """Whether it names columns, or is unset, rather than give their values."""
    names = given if isinstance(given, list | tuple) else [given]
    return given is None or is_label(given) or all(isinstance(one, str) for one in names)


def _data_columns(schema: Any) -> list[str]:
    """Without those in which pandas keeps its row labels."""
    labels = (schema.pandas_metadata or {}).get("index_columns", [])
    return [name for name in schema.names if name not in labels]


def _is_path(data: Any) -> bool:
    return isinstance(data, str | os.PathLike)


def _is_arrow(data: Any, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(data, getattr(sys.modules[module], name))


def _open_files(paths: list[str]) -> Any:
    formats = {".parquet": "parquet", ".pq": "parquet", ".arrow": "ipc", ".feather": "ipc"}
    first = Path(paths[0])
    if first.suffix not in formats and not first.is_dir():
        raise ValueError(
            f"{first} is not a Parquet or Arrow file ({', '.join(formats)}), nor a folder of "
            "Parquet files. For text, pass pandas.read_csv(path, chunksize=100_000)."
        )
    from pyarrow import dataset

    # Arrow would take text for a URI, so these are given as paths on this machine.
    files = [Path(path).absolute() for path in paths]
    return dataset.dataset(
        files if len(files) > 1 else files[0],
        format=formats.get(first.suffix, "parquet"),
        partitioning="hive",
    )
