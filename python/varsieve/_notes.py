"""Notes from the core, as warnings, for calls that return no result to hold them."""

import sys
import warnings


class NoteWarning(UserWarning):
    """Something to know about the data, such as a level that the model has not seen."""


def warn(message: str) -> None:
    """Warn at the line that called into the package."""
    level = 1
    while sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    warnings.warn(message, NoteWarning, stacklevel=level + 1)
