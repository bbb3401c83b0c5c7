"""The result of `select`."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from varsieve._fields import Table
from varsieve._model import Model
from varsieve._results import Result


class Selection(Result):
    """The result of `varsieve.select`. Every field of `to_dict()` is an attribute.

    Attributes
    ----------
    selected : list of str
        The terms of the best model, in input order, products last.
    coefficients : dict
        Name to value, in the data's own units, with "(Intercept)" first. For several responses each
        value is an array, in the order of the list `response`; `coefficient_matrix` stacks them.
    precision, precision_responses, by_response, hgic_penalty, hgic_charge, models_judged
        For several responses: the estimated precision matrix of the errors and the names of its
        rows, a table of each response's `rss` and `r_squared`, and what the criterion used and did.
    family, event : str
        "gaussian", or "binomial" for a logistic model, whose `event` is the response's value that
        it gives the probability of. It has `deviance` in place of `rss`, here and in the tables.
    events, odds_ratios, separating, firth
        For a logistic model: the rows with the event, the exponential of each slope, the terms or
        levels that separate the classes, and whether the coefficients are Firth's.
    penalized : bool
        Whether the coefficients and `rss` are those of a penalised fit, not of least squares.
    tuning : dict
        The `lambda`, `delta`, `gamma`, `alpha_in` and `alpha_out` that give the best model, or None
        where the method has no such parameter.
    standard_errors : dict or None
        From Li and Lin's procedure only. They ignore the selection.
    criterion : dict
        The `name` of the criterion, and its `value` for the best model.
    proved_best : bool
        Whether no model that the options allow is better.
    starts, starts_at_best, models_scored : int or None
        A stochastic search's starts, those that reached the best model, and the models that it
        scored. None for other methods.
    top, by_size, steps, cv, trace, notes : list of dict
        Tables, which `to_frame` gives as data frames.
    rows_left_out : list of int
        Rows that were not used, counted from 1 as in messages.
    model : Model
        The best model, for prediction.
    """

    _task = "select"
    response: str | list[str]
    precision: NDArray[np.float64]
    precision_responses: list[str]
    by_response: Table
    hgic_penalty: float | None
    hgic_charge: float | None
    models_judged: int
    family: str
    event: str | None
    events: int
    deviance: float
    odds_ratios: dict[str, float]
    separating: list[str]
    firth: bool
    selected: list[str]
    coefficients: dict[str, Any]
    penalized: bool
    standard_errors: dict[str, float] | None
    criterion: dict[str, Any]
    rss: float
    r_squared: float
    rows_used: int
    rows_left_out: list[int]
    method: str
    proved_best: bool
    bound: float | None
    candidates: int
    kept: list[str]
    heredity: str
    min_size: int
    max_size: int
    top: Table
    by_size: Table
    steps: Table
    tuning: dict[str, float | None]
    cv: Table
    starts: int | None
    starts_at_best: int | None
    models_scored: int | None
    trace: Table

    def __init__(self, fields: dict[str, Any], library: str | None) -> None:
        if "precision" in fields:
            fields = fields | {"precision": np.array(fields["precision"])}
        super().__init__(fields, library)
        self.model = Model(fields["model"])

    @property
    def coefficient_matrix(self) -> NDArray[np.float64]:
        """A row for each of `coefficients`, and a column for each response."""
        return np.array(list(self.coefficients.values())).reshape(len(self.coefficients), -1)

    def predict(self, data: Any) -> NDArray[np.float64]:
        """Predict each row of `data` from the best model, as `varsieve.predict` does."""
        return self.model.predict(data)

    def classify(self, data: Any) -> NDArray[np.object_]:
        """The likelier class of each row, from a logistic model."""
        return self.model.classify(data)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the best model, for `varsieve.load`, the command line or R."""
        self.model.save(path)

    def _summary_fields(self) -> dict[str, Any]:
        return self._fields | {"precision": None}

    def _tables(self) -> dict[str, dict[str, list[Any]]]:
        matrix = self.coefficient_matrix.T
        names = list(self.coefficients) * len(matrix)
        table: dict[str, list[Any]] = {"name": names, "value": matrix.ravel().tolist()}
        if isinstance(self.response, list):
            table = {"response": np.repeat(self.response, matrix.shape[1]).tolist(), **table}
        return {"coefficients": table, **super()._tables()}
