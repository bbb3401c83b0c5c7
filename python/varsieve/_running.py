"""One call into the core, with progress and Ctrl-C."""

import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from varsieve import _core
from varsieve._columns import Block

T = TypeVar("T")


class ProgressLine:
    """A line on standard error. Notebooks honour a carriage return but no code for erasing."""

    WIDTH = 79
    BAR = 20
    shown = False

    def show(self, fraction: float, message: str) -> None:
        if sys.stderr and (sys.stderr.isatty() or "ipykernel" in sys.modules):
            self.shown = True
            bar = "#" * int(fraction * self.BAR)
            self._overwrite(f"[{bar:{self.BAR}}] {fraction:3.0%}  {message}")

    def erase(self) -> None:
        if self.shown:
            self._overwrite("", end="\r")

    def _overwrite(self, line: str, end: str = "") -> None:
        print(f"\r{line:{self.WIDTH}.{self.WIDTH}}", end=end, file=sys.stderr, flush=True)


def run(
    task: str,
    blocks: list[Block],
    options: dict[str, Any],
    present: Callable[[dict[str, Any]], T],
    model: dict[str, Any] | None = None,
    objective: Callable[[list[int]], float] | None = None,
    tables: dict[str, list[Block]] | None = None,
    checkpoint: Callable[[dict[str, Any]], None] | None = None,
) -> T:
    """Run a task, and let `present` make a result of its fields.

    An exception that stops it early carries the best result so far, or None, as `partial_result`.
    """
    progress = ProgressLine()
    # Signals reach the main thread only, and a daemon thread must not call back as Python exits.
    show = progress.show if threading.current_thread() is threading.main_thread() else None
    try:
        fields, interruption = _core.run(
            task, blocks, options, model or {}, objective, tables or {}, checkpoint, show
        )
    finally:
        progress.erase()
    result = None if fields is None else present(fields)
    if hasattr(result, "_options"):
        vars(result)["_options"] = options
    if interruption is not None:
        vars(interruption)["partial_result"] = result
        raise interruption
    assert result is not None
    return result
