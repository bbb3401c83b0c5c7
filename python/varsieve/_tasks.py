"""How the verbs for regression call the core. `_verbs` has their signatures."""

import os
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from varsieve import _core
from varsieve._chunks import chunks_of
from varsieve._dataset import Dataset
from varsieve._model import Model, load, predict_rows, read_rows
from varsieve._path import CoefficientPath
from varsieve._results import Result
from varsieve._roles import as_names, name_response, read_candidates, settle_options
from varsieve._running import run
from varsieve._selection import Selection
from varsieve._summary import Summary, reduce_for

R = TypeVar("R", bound=Result)


def select(data: Any, y: Any, weights: Any, **options: Any) -> Selection:
    return regress_on_any(Selection, data, y, weights, options)


def path(data: Any, y: Any, weights: Any, **options: Any) -> CoefficientPath:
    return regress_on_any(CoefficientPath, data, y, weights, options)


def predict(
    model: Model | Selection | str | os.PathLike[str], data: Any, **options: Any
) -> NDArray[np.float64]:
    found = load(model) if isinstance(model, str | os.PathLike) else getattr(model, "model", model)
    if not isinstance(found, Model):
        raise ValueError(
            f"Expected a model from select, report or load, not {type(model).__name__}."
        )
    return predict_rows(found, read_rows(found, data), options)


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
    options = options | {"y": as_names(y)}
    settle_options(Dataset({}), weights, options)
    return run(
        kind._task, [], options, lambda fields: kind(fields, None), {"summary": summary._saved}
    )


def regress(
    kind: type[R], dataset: Dataset, weights: Any, options: dict[str, Any], **others: Dataset
) -> R:
    """Run the task that gives a result of this kind, on a table that holds its response."""
    settle_options(dataset, weights, options)
    tables = {name: other.blocks for name, other in others.items()}

    def present(fields: dict[str, Any]) -> R:
        result = kind(fields, dataset.library)
        if model := getattr(result, "model", None):
            model._array_width = dataset.array_width
        return result

    return run(kind._task, dataset.blocks, options, present, tables=tables)
