"""How each verb turns its arguments into a call of the core. `_verbs` has their signatures."""

import os
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from varsieve import _core
from varsieve._chunks import chunks_of
from varsieve._dataset import Dataset
from varsieve._model import Model, load, predict_rows, read_rows
from varsieve._objective import Objective, as_bits, on_subsets
from varsieve._results import CoefficientPath, Optimum, Result, Selection
from varsieve._roles import name_response, read_candidates, settle_options
from varsieve._running import run
from varsieve._summary import Summary, reduce_for

R = TypeVar("R", bound=Result)


def select(data: Any, y: Any, weights: Any, **options: Any) -> Selection:
    return regress_on_any(Selection, data, y, weights, options)


def path(data: Any, y: Any, weights: Any, **options: Any) -> CoefficientPath:
    return regress_on_any(CoefficientPath, data, y, weights, options)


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


def regress_on_any(kind: type[R], data: Any, y: Any, weights: Any, options: dict[str, Any]) -> R:
    """On a table, a summary, or chunks, which are reduced to a summary if the options allow."""
    if isinstance(data, Summary):
        return regress_on_summary(kind, data, y, weights, options)
    if (chunks := chunks_of(data, y, weights)) is not None:
        try:
            summary = reduce_for(kind._task, chunks, options)
            return regress_on_summary(kind, summary, None, None, options)
        except _core.RowsNeeded as need:
            data, y, weights = chunks.collect(need)
    dataset = read_candidates(data, options)
    return regress(kind, dataset, weights, options | {"y": name_response(dataset, y)})


def regress_on_summary(
    kind: type[R], summary: Summary, y: Any, weights: Any, options: dict[str, Any]
) -> R:
    options = options | {"y": y}
    settle_options(Dataset({}, lambda _: False), weights, options)
    return run(
        kind._task, [], options, lambda fields: kind(fields, None), {"summary": summary._saved}
    )


def regress(
    kind: type[R], dataset: Dataset, weights: Any, options: dict[str, Any], **others: Dataset
) -> R:
    """Run the task that gives a result of this kind, on a table that holds its response."""
    settle_options(dataset, weights, options)
    return run(
        kind._task,
        dataset.blocks,
        options,
        lambda fields: kind(fields, dataset.library),
        tables={name: other.blocks for name, other in others.items()},
    )
