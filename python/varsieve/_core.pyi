"""The C++ core. Every function raises ValueError on bad input."""

from collections.abc import Callable
from typing import Any

from varsieve._columns import Block

version: str

class RowsNeeded(ValueError):
    """The request can be met from the rows of a table, but not from a summary of them."""

def run(
    task: str,
    blocks: list[Block],
    options: dict[str, Any],
    model: dict[str, Any],
    objective: Callable[[list[int]], float] | None,
    tables: dict[str, list[Block]],
    checkpoint: Callable[[dict[str, Any]], None] | None,
    progress: Callable[[float, str], None] | None,
    /,
) -> tuple[dict[str, Any] | None, BaseException | None]:
    """Run a task without the GIL. Signals are checked only if there is a `progress` function.

    Returns the result's fields, and the exception that stopped the work early, if a signal handler,
    or one of these functions raised one. The fields are None if it stopped with nothing to show.
    """

def summarize(task: str, fields: dict[str, Any], /) -> str:
    """What a person reads of a task's result."""

def to_html(task: str, fields: dict[str, Any], command: str | None, seed: int | None, /) -> str:
    """The same with pictures: a whole page if there is a command, and otherwise a fragment."""

def pictures(task: str, fields: dict[str, Any], /) -> dict[str, dict[str, Any]]:
    """Those pictures by name, as axes and marks."""

def require_room_for(rows: float, columns: float, reason: str, /) -> None:
    """Refuse a table that would not fit in memory, with the reason for holding it."""

def check_model(saved: object, /) -> None:
    """Refuse anything but the saved form of a whole, consistent model."""
