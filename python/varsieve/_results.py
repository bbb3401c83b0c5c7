"""What the verbs return."""

import os
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from varsieve import _core
from varsieve._calls import spell_call
from varsieve._fields import Table, as_json
from varsieve._files import write_page
from varsieve._model import Model
from varsieve._objective import to_mask
from varsieve._sparse import to_records

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from scipy.sparse import csc_array


class Result:
    """The fields of a task's result, each of which is also an attribute."""

    _task: ClassVar[str]
    #: Records of `code` and `message`, one for each thing that the user should know.
    notes: Table

    def __init__(self, fields: dict[str, Any], library: str | None) -> None:
        vars(self).update(fields)
        self._fields = fields
        self._library = library
        #: Those of the call, to say on a page how to repeat it.
        self._options: dict[str, Any] = {}

    def __repr__(self) -> str:
        return _core.summarize(self._task, self._summary_fields()).rstrip("\n")

    def _repr_html_(self) -> str:
        return _core.to_html(self._task, self._pictured_fields(), None, None)

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """One page with the summary, pictures and methods. It is written to `path`, if given."""
        command = spell_call(self._task, self._options)
        page = _core.to_html(
            self._task, self._pictured_fields(), command, self._options.get("seed")
        )
        if path is not None:
            write_page(path, page)
        return page

    def pictures(self) -> dict[str, dict[str, Any]]:
        """What `plot` can draw, by name: each picture's title, caption, axes and marks."""
        return _core.pictures(self._task, self._pictured_fields())

    def plot(self, which: str | None = None, ax: "Axes | None" = None) -> "Axes":
        """Draw one of `pictures()`, by default the first, with matplotlib."""
        from varsieve._plotting import draw

        pictures = self.pictures()
        if not pictures:
            raise ValueError("This result has nothing to draw.")
        if which is not None and which not in pictures:
            raise ValueError(f'There is no picture "{which}". There are {", ".join(pictures)}.')
        return draw(pictures[which or next(iter(pictures))], ax)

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

    def _summary_fields(self) -> dict[str, Any]:
        """The fields, without any large ones that only pictures need."""
        return self._fields

    def _pictured_fields(self) -> dict[str, Any]:
        return self._fields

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


class Optimum(Result):
    """The result of `varsieve.optimize`. Every field of `to_dict()` is an attribute.

    Attributes
    ----------
    mask : ndarray of bool
        The best subset found, as the objective takes it. It is not among the fields.
    items : list of int
        The same subset, counted from 1 as in the summary and in `top`. Index with `mask`.
    value : float
        The objective's value there.
    starts, starts_at_best, models_scored : int
        The starts, those that reached the best subset, and the subsets scored.
    top, trace, notes : list of dict
        Tables, which `to_frame` gives as data frames.
    """

    _task = "optimize"
    items: list[int]
    value: float
    method: str
    top: Table
    starts: int
    starts_at_best: int
    models_scored: int
    trace: Table

    def __init__(self, fields: dict[str, Any], item_count: int) -> None:
        super().__init__(fields, library=None)
        self.mask = to_mask([item - 1 for item in self.items], item_count)


class CoefficientPath(Result):
    """The result of `varsieve.path`: a fit at each point, from the largest penalty to the least.

    Every field of `to_dict()` is an attribute.

    Attributes
    ----------
    lambdas, deltas : ndarray
        The points. The Dantzig selector has `deltas`, and the other methods `lambdas`.
    knots : bool
        Whether the points are the path's knots, between which it is linear.
    coefficients : scipy.sparse.csc_array
        In the data's own units, with a row for each of `columns` and a column for each point.
    deviations : dict
        The standard deviation of each column that is ever in the fit.
    columns : list of str
        The predictors in input order, with factors expanded and products last.
    intercepts, sizes, rss, r_squared : ndarray
        One for each point. Sizes count terms. A logistic path has `deviance` in place of `rss`.
    gaps : ndarray
        The relative duality gap, or for SCAD, MCP and logistic models the distance from a
        stationary point. NaN for least angle regression.
    converged : bool
        False if the path was cut short or any gap is above its limit. A note then says why.
    events, notes : list of dict
        Tables, which `to_frame` gives as data frames, as it does "points" and "coefficients".
    """

    _task = "path"
    response: str
    family: str
    event: str | None
    deviance: NDArray[np.float64]
    method: str
    lambdas: NDArray[np.float64]
    deltas: NDArray[np.float64]
    knots: bool
    intercepts: NDArray[np.float64]
    sizes: NDArray[np.int64]
    rss: NDArray[np.float64]
    r_squared: NDArray[np.float64]
    gaps: NDArray[np.float64]
    converged: bool
    events: Table
    rows_used: int
    deviations: dict[str, float]
    columns: list[str]
    coefficients: "csc_array"

    def __init__(self, fields: dict[str, Any], library: str | None) -> None:
        super().__init__(fields | {"sizes": np.array(fields["sizes"], np.int64)}, library)

    def to_dict(self) -> dict[str, Any]:
        """The fields as `--json` prints them, with a record of nonzero coefficients a point."""
        fields: dict[str, Any] = as_json(self._pictured_fields())
        return fields

    def _pictured_fields(self) -> dict[str, Any]:
        return self._fields | {"coefficients": to_records(self.coefficients, self.columns)}

    def _summary_fields(self) -> dict[str, Any]:
        return self._fields | {"coefficients": None, "columns": None}

    def _tables(self) -> dict[str, dict[str, list[Any]]]:
        parameter = "delta" if "deltas" in self._fields else "lambda"
        grid = self._fields[f"{parameter}s"]
        loss = "rss" if self.event is None else "deviance"
        points = {
            parameter: grid.tolist(),
            "size": self.sizes.tolist(),
            "intercept": self.intercepts.tolist(),
            loss: self._fields[loss].tolist(),
            "r_squared": self.r_squared.tolist(),
            "gap": self.gaps.tolist(),
        }
        cells = self.coefficients.tocoo()
        coefficients = {
            parameter: grid[cells.col].tolist(),
            "name": [self.columns[row] for row in cells.row],
            "value": cells.data.tolist(),
        }
        return {"points": points, "coefficients": coefficients, **super()._tables()}
