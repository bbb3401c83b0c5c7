"""Sparse matrices, to and from the core. SciPy is slow to load, so it loads on demand."""

import sys
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_MOST_ROWS = np.iinfo(np.int32).max


class SparseCells(NamedTuple):
    """A matrix stored by columns, without its zeros."""

    shape: tuple[int, int]
    #: Where each column starts in `rows` and `values`, and then where the last one ends.
    starts: NDArray[np.int64]
    rows: NDArray[np.int32]
    values: NDArray[np.float64]


def is_sparse(data: Any) -> bool:
    sparse = sys.modules.get("scipy.sparse")
    return sparse is not None and sparse.issparse(data)


def from_scipy(matrix: Any) -> SparseCells:
    """Each column's rows are distinct and in order. Arrays that suit already are borrowed."""
    from scipy.sparse import csc_array

    if matrix.dtype.kind not in "biuf":
        raise ValueError(f"A sparse matrix must hold real numbers, not {matrix.dtype}.")
    if matrix.shape[0] > _MOST_ROWS:
        raise ValueError(f"A sparse matrix may have at most {_MOST_ROWS:,} rows.")
    columns = csc_array(matrix)
    columns.check_format()  # The binding trusts `starts`.
    if not columns.has_canonical_format:
        columns = columns.copy()  # Until now it shared the user's arrays.
        columns.sum_duplicates()
    return _cells(columns.shape, columns.indptr, columns.indices, columns.data)


def from_pandas(array: Any) -> SparseCells:
    """A `SparseArray` whose fill value is zero, as one column."""
    rows = array.sp_index.to_int_index().indices
    return _cells((len(array), 1), [0, len(rows)], rows, array.sp_values)


def _cells(shape: tuple[int, int], starts: Any, rows: Any, values: Any) -> SparseCells:
    return SparseCells(
        shape,
        np.require(starts, np.int64, ["C", "ALIGNED"]),
        np.require(rows, np.int32, ["C", "ALIGNED"]),
        np.require(values, np.float64, ["C", "ALIGNED"]),
    )


def to_scipy(
    height: int, starts: NDArray[np.int32], rows: NDArray[np.int32], values: NDArray[np.float64]
) -> Any:
    from scipy.sparse import csc_array

    return csc_array((values, rows, starts), shape=(height, len(starts) - 1))


def to_records(matrix: Any, row_names: list[str]) -> list[dict[str, float]]:
    """Each column of a CSC array, as a record of the rows that it has."""
    cells = list(zip(matrix.indices.tolist(), matrix.data.tolist(), strict=True))
    return [
        {row_names[row]: value for row, value in cells[start:end]}
        for start, end in pairwise(matrix.indptr)
    ]
