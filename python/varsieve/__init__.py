"""Variable selection for regression.

`select` chooses the terms of a model, and `predict` applies the model to new rows. `path` follows a
penalised fit as its penalty relaxes. The estimators for scikit-learn are in `varsieve.estimators`.
"""

from varsieve._core import version as __version__
from varsieve._model import Model, load
from varsieve._notes import NoteWarning
from varsieve._results import CoefficientPath, Selection
from varsieve._verbs import path, predict, select

__all__ = [
    "CoefficientPath",
    "Model",
    "NoteWarning",
    "Selection",
    "__version__",
    "load",
    "path",
    "predict",
    "select",
]
