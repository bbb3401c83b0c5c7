"""Prediction error, stability and focused selection."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from varsieve._columns import label
from varsieve._dataset import Dataset
from varsieve._fields import Table
from varsieve._results import Result
from varsieve._roles import name_response, read_candidates, settle_options
from varsieve._running import run
from varsieve._shards import run_shards
from varsieve._tasks import regress


class Assessment(Result):
    """The result of `varsieve.assess`. Every field of `to_dict()` is an attribute.

    Attributes
    ----------
    estimates : list of dict
        The `value` and `se` for each `method`, `loss` and `estimator`. The baseline's method is
        "intercept". `to_frame` gives this table, and those below, as a data frame.
    estimator : str
        The estimator to go by, such as "cv" or "632plus".
    differences : list of dict
        Each `method` less the one that it is set `against`, paired on the same rows.
    procedures : list of dict
        For each `method`: the terms `selected` on all rows, the share of resamples with the
        `same_model`, `distinct_models`, `mean_size`, the resamples left `unfitted` and, under
        stability selection, the `stable` terms and their `false_selection_bound`.
    frequencies : list of dict
        The `frequency` with which a `method` chose each `term`.
    """

    _task = "assess"
    response: str | list[str]
    family: str
    event: str | None
    estimates: Table
    differences: Table
    procedures: Table
    frequencies: Table
    resample: str
    estimator: str
    folds: int
    repeats: int
    resamples: int
    threshold: float
    rows_used: int
    rows_scored: int


class Focus(Result):
    """The result of `varsieve.focus`. Every field of `to_dict()` is an attribute.

    Attributes
    ----------
    selected, estimate, rmse
        The best model's terms, its estimate of the focus, and its root mean squared error.
    top : list of dict
        For each of the best models: `terms`, `estimate`, `bias`, `se`, `rmse`, `mse` and `fic`.
    full : dict
        The `estimate`, `se`, `lower`, `upper` and `rmse` of the model with every term.
    average : dict or None
        The kind of `weights`, the averaged `estimate` and the `term_weights`.
    proved_best : bool
        Whether every allowed model was scored.
    """

    _task = "focus"
    response: str
    family: str
    event: str | None
    focus: str
    selected: list[str]
    estimate: float
    rmse: float
    top: Table
    full: dict[str, float]
    level: float
    average: dict[str, Any] | None
    ranked_by: str
    method: str
    proved_best: bool
    models_scored: float
    candidates: int
    rows_used: int


def assess(data: Any, y: Any, weights: Any, test: Any, client: Any, **options: Any) -> Assessment:
    dataset = read_candidates(data, options)
    options["y"] = name_response(dataset, y)
    if client is not None and test is None:
        settle_options(dataset, weights, options)
        handed = {"saved": run_shards(client, "assess", dataset.blocks, options, [])}
        return run(
            "assess",
            dataset.blocks,
            options,
            lambda fields: Assessment(fields, dataset.library),
            handed,
        )
    tables = {} if test is None else {"test": read_test(test, options["y"])}
    return regress(Assessment, dataset, weights, options, **tables)


def focus(data: Any, y: Any, weights: Any, at: Any, rows: Any, **options: Any) -> Focus:
    dataset = read_candidates(data, options)
    if isinstance(at, Mapping):
        at = [f"{name}={label(value)}" for name, value in at.items()]
    tables = {} if rows is None else {"rows": read_other(rows)}
    return regress(
        Focus, dataset, weights, options | {"y": name_response(dataset, y), "at": at}, **tables
    )


def read_other(data: Any) -> Dataset:
    """A table of which only some columns will be needed."""
    return Dataset(data, is_unused=lambda _: True)


def read_test(test: Any, response: str | list[str]) -> Dataset:
    is_pair = isinstance(test, list) and len(test) == 2 and np.ndim(test[0]) == 2
    if not (is_pair or isinstance(test, tuple)):
        return read_other(test)
    predictors, values = test
    dataset = read_other(predictors)
    if isinstance(response, str):
        dataset.append(response, values)
    else:
        responses = read_other(values)
        responses.rename(response)
        dataset.blocks += responses.blocks
    return dataset
