"""Tests and intervals after selection."""

from typing import Any

from varsieve._fields import Table
from varsieve._results import Result
from varsieve._roles import name_response, read_candidates
from varsieve._tasks import regress


class Inference(Result):
    """The result of `varsieve.infer`. Every field of `to_dict()` is an attribute.

    Attributes
    ----------
    selected : list of str
        The model that the tests belong to. Unless the route is "conditional", it was chosen on part
        of the information and may differ from that of `select`.
    tests : list of dict
        For each term: `term`, `coefficient`, `df`, `estimate`, the two-sided `p_value`, `lower`,
        `upper`, `p_one_sided` and `log10_p`. Least angle regression adds `p_spacing`,
        `p_modified_spacing` and `p_covariance`, and the option `naive` adds `p_naive_invalid`. A
        factor has a p-value alone. `to_frame("tests")` gives a data frame.
    route : str
        "conditional", "split" or "randomize".
    exact : bool
        False if the tests are approximate. A note then says why.
    procedure : str
        How the model was chosen, in words.
    target, condition : str
        The model in which each term is tested and, on the conditional route, what is held fixed.
    sigma : dict
        The `value` of the errors' standard deviation, its `source` and its `df`.
    forward_stop : int or None
        For sequential tests, the steps that ForwardStop keeps.
    selected_on, tested_on : int
        How many observations chose the model, and tested it.
    selection_rows : list of int
        On the split route, the rows that chose the model, counted from 1 as in messages.
    """

    _task = "infer"
    response: str
    selected: list[str]
    tests: Table
    route: str
    exact: bool
    family: str
    event: str | None
    method: str
    procedure: str
    target: str
    condition: str | None
    level: float
    sigma: dict[str, Any]
    forward_stop: int | None
    rows_used: int
    selected_on: int
    tested_on: int
    selection_rows: list[int]


def infer(data: Any, y: Any, weights: Any, **options: Any) -> Inference:
    dataset = read_candidates(data, options)
    return regress(Inference, dataset, weights, options | {"y": name_response(dataset, y)})
