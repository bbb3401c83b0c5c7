"""`optimize`. A user's objective sees subsets as masks, and the core as lists of items."""

import reprlib
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from varsieve._fields import Table
from varsieve._results import Result
from varsieve._running import run

Objective = Callable[[NDArray[np.bool_]], float]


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


def optimize(objective: Objective, items: int, start: Any, **options: Any) -> Optimum:
    return run(
        "optimize",
        [],
        options | {"items": items, "start": as_bits(start)},
        lambda fields: Optimum(fields, items),
        objective=on_subsets(objective, items),
    )


def to_mask(subset: list[int], items: int) -> NDArray[np.bool_]:
    """`subset` counts from 0."""
    mask = np.zeros(int(items), np.bool_)
    mask[subset] = True
    return mask


def on_subsets(objective: Objective, items: int) -> Callable[[list[int]], float]:
    """The objective as the core calls it. Each call gets a new mask, which it may keep."""
    if not callable(objective):
        raise ValueError(f"The objective must be a function, not {reprlib.repr(objective)}.")
    return lambda subset: _one_number(objective(to_mask(subset, items)))


def as_bits(start: Any) -> str | None:
    """The option `start`, as the text that the core reads."""
    if start is None or isinstance(start, str):
        return start
    mask = np.asarray(start)
    if mask.ndim != 1 or mask.dtype.kind not in "biuf" or not np.isin(mask, (0, 1)).all():
        raise ValueError(f'start must be a mask or a text like "0110", not {reprlib.repr(start)}.')
    return "".join("1" if chosen else "0" for chosen in mask)


def _one_number(returned: object) -> float:
    is_scalar_array = isinstance(returned, np.ndarray) and returned.ndim == 0
    number = np.asarray(returned).item() if is_scalar_array else returned
    if isinstance(number, bool) or not isinstance(number, Real):
        raise ValueError(
            f"The objective must return one number, but returned {reprlib.repr(returned)}. "
            "Return NaN to rule a subset out."
        )
    return float(number)
