"""How each verb turns its arguments into a call of the core. `_verbs` has their signatures."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from varsieve._columns import label
from varsieve._dataset import Dataset
from varsieve._model import Model, load, predict_rows, read_rows
from varsieve._objective import Objective, as_bits, on_subsets
from varsieve._responses import append_responses, has_several_columns, names_columns
from varsieve._results import CoefficientPath, Optimum, Result, Selection
from varsieve._running import run
from varsieve._text import fold

R = TypeVar("R", bound=Result)


def select(data: Any, y: Any, weights: Any, **options: Any) -> Selection:
    dataset = read_candidates(data, options)
    return regress(Selection, dataset, weights, options | {"y": name_response(dataset, y)})


def path(data: Any, y: Any, weights: Any, **options: Any) -> CoefficientPath:
    dataset = read_candidates(data, options)
    return regress(CoefficientPath, dataset, weights, options | {"y": name_response(dataset, y)})


def optimize(objective: Objective, items: int, start: Any, **options: Any) -> Optimum:
    return run(
        "optimize",
        [],
        options | {"items": items, "start": as_bits(start)},
        lambda fields: Optimum(fields, items),
        objective=on_subsets(objective, items),
    )


def predict(
    model: Model | Selection | str | os.PathLike[str], data: Any, **options: Any
) -> NDArray[np.float64]:
    if isinstance(model, Selection):
        model = model.model
    elif not isinstance(model, Model):
        model = load(model)
    return predict_rows(model, read_rows(model, data), options)


def read_candidates(data: Any, options: dict[str, Any]) -> Dataset:
    def is_ignored(name: str) -> bool:
        ignored = options["ignore"]
        if isinstance(ignored, str) or not isinstance(ignored, Iterable):
            ignored = [ignored]
        return any(isinstance(one, str) and fold(one) == fold(name) for one in ignored)

    return Dataset(data, is_unused=is_ignored)


def regress(
    kind: type[R], dataset: Dataset, weights: Any, options: dict[str, Any], **others: Dataset
) -> R:
    """Run the task that gives a result of this kind, on a table that holds its response."""
    if weights is not None and not isinstance(weights, str):
        weights = dataset.append("weights", weights)
    options["weights"] = weights
    name_row_roles(dataset, options)
    if options["event"] is not None:
        options["event"] = label(options["event"])
    factors = options.get("penalty_factor")
    if isinstance(factors, Mapping):
        options["penalty_factor"] = [f"{name}={factor}" for name, factor in factors.items()]
    return run(
        kind._task,
        dataset.blocks,
        options,
        lambda fields: kind(fields, dataset.library),
        tables={name: other.blocks for name, other in others.items()},
    )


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
