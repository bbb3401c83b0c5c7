"""Gives the columns of a table their roles, whether they come by name or as values."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from varsieve._columns import label
from varsieve._dataset import Dataset
from varsieve._responses import append_responses, has_several_columns, names_columns
from varsieve._text import fold


def read_candidates(data: Any, options: dict[str, Any]) -> Dataset:
    def is_ignored(name: str) -> bool:
        ignored = options["ignore"]
        if isinstance(ignored, str) or not isinstance(ignored, Iterable):
            ignored = [ignored]
        return any(isinstance(one, str) and fold(one) == fold(name) for one in ignored)

    return Dataset(data, is_unused=is_ignored)


def settle_options(dataset: Dataset, weights: Any, options: dict[str, Any]) -> None:
    """Put `options` as the core takes them. Values given in place of names join the table."""
    if weights is not None and not isinstance(weights, str):
        weights = dataset.append("weights", weights)
    options["weights"] = weights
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
        if given is None or isinstance(given, str) or names_columns(dataset, given):
            continue
        if has_several_columns(given):
            options[role] = [dataset.append(role, column) for column in np.transpose(given)]
        else:
            options[role] = dataset.append(role, given)
        if role == "strata":
            ignored = options["ignore"] or []
            options["ignore"] = [
                options[role],
                *([ignored] if isinstance(ignored, str) else ignored),
            ]


def name_response(dataset: Dataset, y: Any) -> Any:
    """The option `y`. Values given in place of a name join the table."""
    if y is None or isinstance(y, str):
        return y
    if isinstance(y, int | np.integer):  # pandas labels columns with numbers by default.
        return str(y)
    if has_several_columns(y):
        return append_responses(dataset, y)
    if names_columns(dataset, y):
        return list(y)
    name = getattr(y, "name", None)
    if not name or not isinstance(name, str):
        return dataset.append("y", y)
    if dataset.has(name):
        raise ValueError(
            f'The response "{name}" is also a column of the table. Pass y="{name}", or drop the '
            "column."
        )
    return dataset.append(name, y)
