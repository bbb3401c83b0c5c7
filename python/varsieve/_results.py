"""What the verbs return."""

import os
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from varsieve import _core
from varsieve._fields import Table, as_json
from varsieve._model import Model


class Result:
    """The fields of a task's result, each of which is also an attribute."""

    _task: ClassVar[str]
    #: Records of `code` and `message`, one for each thing that the user should know.
    notes: Table

    def __init__(self, fields: dict[str, Any], library: str | None) -> None:
        vars(self).update(fields)
        self._fields = fields
        self._library = library

    def __repr__(self) -> str:
        return _core.summarize(self._task, self._fields, False).rstrip("\n")

    def _repr_html_(self) -> str:
        return _core.summarize(self._task, self._fields, True)

    def to_dict(self) -> dict[str, Any]:
        """The fields as `--json` prints them: infinity is "Inf" or "-Inf", and NaN is None."""
        fields: dict[str, Any] = as_json(self._fields)
        return fields

    def to_frame(self, table: str, library: str | None = None) -> Any:
        """One of the result's tables, such as "top", as a data frame.

        `library` is "pandas", "polars" or "pyarrow". If unset, it is the one that the data came
        from, or else pandas.
        """
        from varsieve._frames import from_columns

        tables = self._tables()
        if table not in tables:
            raise ValueError(f'There is no table "{table}". The tables are {", ".join(tables)}.')
        return from_columns(tables[table], library or self._library or "pandas")

    def _tables(self) -> dict[str, dict[str, list[Any]]]:
        return {
            name: {column: [record[column] for record in field] for column in field.columns}
            for name, field in self._fields.items()
            if isinstance(field, Table)
        }


class Selection(Result):
    """The result of `varsieve.select`. Every field of `to_dict()` is an attribute.

    Attributes
    ----------
    selected : list of str
        The terms of the best model, in input order, products last.
    coefficients : dict
        Name to value, in the data's own units, with "(Intercept)" first.
    criterion : dict
        The `name` of the criterion, and its `value` for the best model.
    proved_best : bool
        Whether no model that the options allow is better.
    top, by_size, steps, notes : list of dict
        Tables, which `to_frame` gives as data frames.
    rows_left_out : list of int
        Rows that were not used, counted from 1 as in messages.
    model : Model
        The best model, for prediction.
    """

    _task = "select"
    response: str
    selected: list[str]
    coefficients: dict[str, float]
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
    alpha_in: float | None
    alpha_out: float | None

    def __init__(self, fields: dict[str, Any], library: str | None) -> None:
        super().__init__(fields, library)
        self.model = Model(fields["model"])

    def predict(self, data: Any) -> NDArray[np.float64]:
        """Predict each row of `data` from the best model, as `varsieve.predict` does."""
        return self.model.predict(data)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the best model, for `varsieve.load`, the command line or R."""
        self.model.save(path)

    def _tables(self) -> dict[str, dict[str, list[Any]]]:
        names, values = list(self.coefficients), list(self.coefficients.values())
        return {"coefficients": {"name": names, "value": values}, **super()._tables()}
