"""The result of `path`."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from varsieve._fields import Table, as_json
from varsieve._results import Result
from varsieve._sparse import to_records

if TYPE_CHECKING:
    from scipy.sparse import csc_array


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
