"""Variable selection for regression.

`select` chooses the terms of a model, and `predict` applies the model to new rows. `infer` tests
the selected terms. `path` follows a penalised fit as its penalty relaxes. `optimize` searches
subsets for the best value of your own function. `design`, `screen` and `simulate` are for screening
experiments. The estimators for scikit-learn are in `varsieve.estimators`.
"""

from varsieve import _verbs
from varsieve._core import RowsNeeded
from varsieve._core import version as __version__
from varsieve._model import load
from varsieve._notes import NoteWarning
from varsieve._verbs import *  # noqa: F403

__all__ = ["NoteWarning", "RowsNeeded", "__version__", "load"]
__all__ += _verbs.__all__
