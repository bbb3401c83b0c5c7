"""Fitted models, and the files that the command line and R share."""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from varsieve import _core, _files, _notes
from varsieve._dataset import Dataset
from varsieve._fields import as_json
from varsieve._running import run
from varsieve._text import fold


class Model:
    """A fitted model: plain data that is all `predict` needs.

    It comes from the `model` of a result, or from `varsieve.load`.
    """

    def __init__(self, saved: dict[str, Any]) -> None:
        self._saved = saved
        #: That of the array on which it was fitted, if known.
        self._array_width: int | None = None

    def __repr__(self) -> str:
        terms = ", ".join(term["name"] for term in self._saved["terms"]) or "the intercept"
        first, *further = self.responses
        response = f"{1 + len(further)} responses" if further else first
        return f"<varsieve.Model of {response} on {terms}>"

    @property
    def responses(self) -> list[str]:
        """The columns that it predicts."""
        return [fit["response"]["column"] for fit in (self._saved, *self._saved.get("further", ()))]

    @property
    def columns(self) -> list[str]:
        """The columns that a prediction needs."""
        return list(dict.fromkeys(variable["column"] for variable in self._saved["variables"]))

    @property
    def classes(self) -> list[str] | None:
        """For a logistic model, the response's two values as text, the event last."""
        classes: list[str] | None = self._saved["response"].get("classes")
        return classes

    def to_dict(self) -> dict[str, Any]:
        """The saved form, as in the model's file."""
        saved: dict[str, Any] = as_json(self._saved)
        return saved

    def predict(self, data: Any) -> NDArray[np.float64]:
        """Predict each row of `data`, as `varsieve.predict` does."""
        return predict_rows(self, read_rows(self, data), {})

    def classify(self, data: Any) -> NDArray[np.object_]:
        """The likelier of `classes` for each row. None where a needed value is missing."""
        if self.classes is None:
            raise ValueError("Only a logistic model has classes. Use predict.")
        return np.array(predict_fields(self, read_rows(self, data), {})["classes"] or [], object)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model as JSON. The file is replaced whole or not at all."""
        _files.write_json(path, self._saved)


def load(path: str | os.PathLike[str]) -> Model:
    """Read a model that Python, R or `varsieve select --save` wrote."""
    try:
        saved = json.loads(Path(path).read_bytes())
        _core.check_model(saved)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"Cannot load {os.fspath(path)}: {error}") from error
    return Model(saved)


def read_rows(model: Model, data: Any) -> Dataset:
    rows = Dataset(data, is_unused=lambda name: fold(name) not in map(fold, model.columns))
    fitted, given = model._array_width, rows.array_width
    if fitted and given and fitted != given:
        raise ValueError(
            f"The model was fitted on an array of {fitted} columns, but this has {given}. Columns "
            "without names match by position, so give them all."
        )
    return rows


def predict_fields(model: Model, rows: Dataset, options: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = run("predict", rows.blocks, options, dict, model._saved)
    for note in fields["notes"]:
        if note["code"] != "log_response":  # True of every call, and of no row in particular.
            _notes.warn(note["message"])
    return fields


def predict_rows(model: Model, rows: Dataset, options: dict[str, Any]) -> NDArray[np.float64]:
    values = predict_fields(model, rows, options)["predictions"]
    return np.column_stack(list(values.values())) if isinstance(values, dict) else values
