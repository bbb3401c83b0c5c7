"""The graphical lasso."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from varsieve._dataset import Dataset
from varsieve._fields import Table, as_json
from varsieve._results import Result
from varsieve._running import run
from varsieve._sparse import to_records

if TYPE_CHECKING:
    from scipy.sparse import csc_array


class Graph(Result):
    """The result of `varsieve.graphical_lasso`. Every field of `to_dict()` is an attribute.

    All but `path` and `precisions` describe the estimate at the least penalty.

    Attributes
    ----------
    precision : ndarray
        Symmetric and positive definite, with a row and a column for each of `variables`.
    objective, gap : float
        The minimum of the objective lies between `objective - gap` and `objective`.
    loss : float
        The objective without its penalty.
    edges, blocks : int
        Pairs of variables whose cell is not zero, and the groups that those connect.
    converged : bool
        False if the tolerance was not reached. A note then says why.
    precisions : list of scipy.sparse.csc_array, or None
        With several penalties, the estimate for each row of `path`.
    path, strongest_edges, notes : list of dict
        Tables, which `to_frame` gives as data frames. `path` begins at the largest penalty.
    """

    _task = "graphical_lasso"
    penalty: float
    objective: float
    loss: float
    gap: float
    edges: int
    blocks: int
    sweeps: int
    converged: bool
    variables: list[str]
    precision: NDArray[np.float64]
    strongest_edges: Table
    path: Table
    precisions: "list[csc_array] | None"

    def __init__(self, fields: dict[str, Any], library: str | None) -> None:
        super().__init__(fields | {"precision": np.array(fields["precision"])}, library)

    def to_dict(self) -> dict[str, Any]:
        """The fields as `--json` prints them: each of `precisions` has a record for each column."""
        records = self.precisions and [to_records(one, self.variables) for one in self.precisions]
        fields: dict[str, Any] = as_json(self._fields | {"precisions": records})
        return fields

    def _pictured_fields(self) -> dict[str, Any]:
        return self._fields | {"precisions": None}

    def _summary_fields(self) -> dict[str, Any]:
        return self._fields | {"precision": None, "precisions": None}


def graphical_lasso(S: Any, start: Any, **options: Any) -> Graph:
    table = Dataset(S)
    if isinstance(start, Graph):
        start = start.precision
    return run(
        "graphical_lasso",
        table.blocks,
        options,
        lambda fields: Graph(fields, table.library),
        tables={} if start is None else {"start": Dataset(start).blocks},
    )
