"""Variable selection for regression.

`select` chooses the terms of a model, and `predict` applies the model to new rows. `path` follows a
penalised fit as its penalty relaxes. `optimize` searches subsets for the best value of your own
function. The estimators for scikit-learn are in `varsieve.estimators`.
"""

from varsieve._core import version as __version__
from varsieve._model import Model, load
from varsieve._notes import NoteWarning
from varsieve._results import CoefficientPath, Optimum, Selection
from varsieve._verbs import optimize, path, predict, select

__all__ = [
    "CoefficientPath",
    "Model",
    "NoteWarning",
    "Optimum",
    "Selection",
    "__version__",
    "load",
    "optimize",
    "path",
    "predict",
    "select",
]
