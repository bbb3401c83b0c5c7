"""Data frames and series of pandas, polars and Arrow, through narwhals."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import narwhals.stable.v2 as nw

from varsieve._columns import Block, encode, read_column, read_matrix
from varsieve._sparse import from_pandas

Frame = nw.DataFrame[Any]
Series = nw.Series[Any]

# Visiting a column costs about as much as copying this many of its cells.
_SHORT_COLUMN = 10_000
_ROW_LABELS = "__index_level_"


def as_frame(data: Any) -> Frame | None:
    arrow = nw.dependencies.get_pyarrow()
    if arrow and isinstance(data, arrow.RecordBatch):
        data = arrow.Table.from_batches([data])
    if arrow and isinstance(data, arrow.Table):
        # There pandas leaves row labels that had no name.
        data = data.drop_columns([one for one in data.column_names if one.startswith(_ROW_LABELS)])
    frame = nw.from_native(data, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        raise ValueError("The table is lazy. Collect it first.")
    return frame if isinstance(frame, nw.DataFrame) else None


def as_series(values: Any) -> Series | None:
    arrow = nw.dependencies.get_pyarrow()
    if arrow and isinstance(values, arrow.Array):
        return _from_arrow(values)
    pandas = nw.dependencies.get_pandas()
    if pandas and isinstance(values, pandas.Categorical):
        values = pandas.Series(values)
    series = nw.from_native(values, pass_through=True, series_only=True)
    return series if isinstance(series, nw.Series) else None


def split(frame: Frame) -> Iterator[Block | Series]:
    """The columns in order: runs of short numeric ones as blocks, and the others one by one."""
    # The core's sparse paths take no factors.
    may_be_sparse = frame.implementation.is_pandas() and all(
        dtype.kind in "biuf" for dtype in frame.to_native().dtypes
    )
    start = 0
    for numeric, run in groupby(frame.schema.items(), lambda column: _is_plain(column[1])):
        names = [name for name, _ in run]
        if numeric and len(names) > 1 and len(frame) < _SHORT_COLUMN:
            cells = frame[:, start : start + len(names)].to_numpy()
            yield from read_matrix([str(name) for name in names], cells)
        else:
            for series in map(frame.get_column, names):
                if may_be_sparse and _omits_zeros(native := series.to_native()):
                    yield Block([str(series.name)], from_pandas(native.array))
                else:
                    yield series
        start += len(names)


def read_series(name: str, series: Series) -> Block:
    dtype = series.dtype
    if isinstance(dtype, nw.Enum):
        return encode(name, series.to_list(), "factor", dtype.categories)
    if dtype != nw.Categorical:
        return read_column(name, series.to_numpy())
    if series.implementation.is_pandas() and series.to_native().dtype != "category":
        series = _from_arrow(series.to_arrow())  # narwhals cannot read its categories in place.
    cells = series.to_list()
    # pandas sorts the categories that it infers, so its order holds even when it is "unordered".
    library = series.implementation
    if library.is_pandas() or (library.is_pyarrow() and series.to_native().type.ordered):
        return encode(name, cells, "factor", series.cat.get_categories().to_list())
    # The order of these categories is an accident of the rows, so they are sorted as a file's are.
    return encode(name, cells, "factor", sorted(set(cells) - {None}))


def from_columns(columns: dict[str, list[Any]], library: str) -> Any:
    backend: Any = library
    return nw.from_dict(columns, backend=backend).to_native()


def _omits_zeros(series: Any) -> bool:
    pandas, dtype = nw.dependencies.get_pandas(), series.dtype
    is_sparse = isinstance(dtype, pandas.SparseDtype)
    return bool(is_sparse and pandas.notna(dtype.fill_value) and dtype.fill_value == 0)


def _is_plain(dtype: nw.dtypes.DType) -> bool:
    return dtype.is_float() or dtype.is_integer()


def _from_arrow(array: Any) -> Series:
    table: Frame = nw.from_native(nw.dependencies.get_pyarrow().table({"cells": array}))
    return table.get_column("cells")
