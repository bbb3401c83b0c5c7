"""Several responses, given as a matrix or a table."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from varsieve._columns import as_array, is_label
from varsieve._dataset import Dataset
from varsieve._sparse import is_sparse


def has_several_columns(values: Any) -> bool:
    if isinstance(values, Mapping):
        return True
    shape = as_array(values).shape if isinstance(values, list | tuple) else np.shape(values)
    return len(shape) == 2 and shape[1] > 1


def names_columns(dataset: Dataset, y: Any) -> bool:
    """Whether `y` lists the labels of columns, rather than a value for each row."""
    if not isinstance(y, Collection) or len(y) == 0:
        return False
    if len(y) != dataset.rows and all(map(is_label, y)):
        is_list_of_text = isinstance(y, list | tuple) and all(isinstance(one, str) for one in y)
        return is_list_of_text or _are_columns(dataset, y)
    return all(isinstance(one, str) for one in y) and _are_columns(dataset, y)


def _are_columns(dataset: Dataset, labels: Collection[Any]) -> bool:
    names = set(map(str, labels))
    return len(names) == len(labels) and names <= set(dataset.names)


def append_responses(dataset: Dataset, values: Any) -> list[str]:
    """Add the columns of `values` to the table, and return their names: y1, y2, ... if none."""
    responses = Dataset(values.toarray() if is_sparse(values) else values)
    if responses.rows != dataset.rows:
        raise ValueError(
            f"The predictors have {dataset.rows} rows, but the responses have {responses.rows}. "
            "Rows are paired by position, so there must be equally many."
        )
    taken = set(dataset.names)
    names = responses.names
    count = sum(block.cells.shape[1] for block in responses.blocks)
    # pandas labels columns with their places by default.
    if names in ([], [str(j) for j in range(count)]):
        names = [f"y{j + 1}" for j in range(count)]
        while not taken.isdisjoint(names):
            names = [f"{name}_" for name in names]
        responses.rename(names)
    if shared := [name for name in names if name in taken]:
        raise ValueError(
            f'The response "{shared[0]}" is also a column of the table. Pass the names of the '
            "responses as y, or drop their columns."
        )
    dataset.blocks += responses.blocks
    return names
