"""Gives the columns of a table their roles, whether they come by name or as values."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from varsieve._columns import is_label, label
from varsieve._dataset import Dataset
from varsieve._responses import append_responses, has_several_columns, names_columns
from varsieve._text import fold


def read_candidates(data: Any, options: dict[str, Any]) -> Dataset:
    options["ignore"] = as_names(options["ignore"])
    ignored = {fold(name) for name in _listed(options["ignore"]) if isinstance(name, str)}
    return Dataset(data, is_unused=lambda name: fold(name) in ignored)


def as_names(given: Any) -> Any:
    """Labels of columns as text. Anything else is left for the core to refuse."""
    if given is None or is_label(given):
        return given if given is None else str(given)
    if isinstance(given, bytes):
        return given.decode()
    return [as_names(one) for one in given] if isinstance(given, Iterable) else given


def _listed(names: Any) -> list[Any]:
    return names if isinstance(names, list) else [] if names is None else [names]


def settle_options(dataset: Dataset, weights: Any, options: dict[str, Any]) -> None:
    """Put `options` as the core takes them. Values given in place of names join the table."""
    if weights is not None:
        weights = str(weights) if is_label(weights) else dataset.append("weights", weights)
    options["weights"] = weights
    for name in ("keep", "ignore", "categorical", "log", "square"):
        if options.get(name) is not None:
            options[name] = as_names(options[name])
    name_row_roles(dataset, options)
    if options.get("event") is not None:
        options["event"] = label(options["event"])
    factors = options.get("penalty_factor")
    if isinstance(factors, Mapping):
        options["penalty_factor"] = [f"{name}={factor}" for name, factor in factors.items()]


def name_row_roles(dataset: Dataset, options: dict[str, Any]) -> None:
    """Values given for the options that sort rows into resamples join the table."""
    for role in ("groups", "strata", "fold_column"):
        given = options.get(role)
        if given is None:
            continue
        if is_label(given) or names_columns(dataset, given):
            options[role] = as_names(given)
            continue
        if has_several_columns(given):
            options[role] = [dataset.append(role, column) for column in np.transpose(given)]
        else:
            options[role] = dataset.append(role, given)
        if role == "strata":
            options["ignore"] = _listed(options[role]) + _listed(options["ignore"])


def name_response(dataset: Dataset, y: Any) -> Any:
    """The option `y`. Values given in place of a name join the table."""
    if y is None or is_label(y):
        return as_names(y)
    if has_several_columns(y):
        return append_responses(dataset, y)
    if names_columns(dataset, y):
        return as_names(y)
    own = _own_label(y)
    if is_label(own) and str(own) in dataset.names and _is_same_column(dataset, own, y):
        raise ValueError(
            f'The response "{own}" is also a column of the table. Pass y="{own}", or drop the '
            "column."
        )
    return dataset.append(own if own and isinstance(own, str) else "y", y)


def _own_label(values: Any) -> Any:
    """That of a series, or of a table's only column."""
    labels = getattr(values, "column_names", getattr(values, "columns", None))
    return getattr(values, "name", None) if labels is None else next(iter(labels), None)


def _is_same_column(dataset: Dataset, own: Any, values: Any) -> bool:
    """Any two tables share labels that are numbers, so then the cells must be equal too."""
    if isinstance(own, str):
        return True
    block = next(block for block in dataset.blocks if str(own) in (block.names or ()))
    given = Dataset({"y": values}).blocks[0].cells
    if not isinstance(block.cells, np.ndarray) or not isinstance(given, np.ndarray):
        return False
    cells = block.cells[:, list(block.names or ()).index(str(own))]
    return np.array_equal(cells, given[:, 0], equal_nan=True)
