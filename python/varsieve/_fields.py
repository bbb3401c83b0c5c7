"""The plain values in a result."""

import math
from typing import Any

import numpy as np


class Table(list[dict[str, Any]]):
    """A list of records that knows its columns even when it is empty."""

    columns: list[str]


def as_json(value: Any) -> Any:
    """A copy made of the types of strict JSON, as the command line writes it."""
    if isinstance(value, dict):
        return {name: as_json(item) for name, item in value.items()}
    if isinstance(value, np.ndarray):
        return as_json(value.tolist())
    if isinstance(value, list):
        return [as_json(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {math.inf: "Inf", -math.inf: "-Inf"}.get(value)
    return value
