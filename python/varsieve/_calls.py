"""A call as its user would type it."""

import inspect
from typing import Any

import numpy as np


def spell_call(task: str, options: dict[str, Any]) -> str:
    """Inputs go by their parameters' names. Defaults are left out, except the seed."""
    from varsieve import _verbs

    words = []
    for name, parameter in inspect.signature(getattr(_verbs, task)).parameters.items():
        value = options.get(name)
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if name not in options and parameter.default is parameter.empty:
            words.append(name)
        elif value is not None and (name == "seed" or repr(value) != repr(parameter.default)):
            words.append(f"{name}={value!r}")
    return f"varsieve.{task}({', '.join(words)})"
