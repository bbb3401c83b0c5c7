"""The files that models, pages, experiments and studies keep."""

import csv
import json
import os
from pathlib import Path
from typing import Any

from varsieve._fields import as_json


def write_json(path: str | os.PathLike[str], value: Any) -> None:
    write_whole(path, json.dumps(as_json(value), indent=2) + "\n")


def write_page(path: str | os.PathLike[str], page: str) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        require_new(Path(path))
    write_whole(path, page)


def write_whole(path: str | os.PathLike[str], text: str) -> None:
    """Replace the file whole or not at all."""
    from tempfile import TemporaryDirectory  # Slow to load.

    target = Path(path).resolve()
    target.parent.stat()  # An error then names the missing folder, not the draft.
    # A temporary file would be private to its owner; a file in a temporary folder is not.
    with TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.write_text(text, encoding="utf-8", newline="")
        draft.replace(target)


def read_saved(path: str | os.PathLike[str]) -> dict[str, Any]:
    """A plan or a study. The core checks all but that it is one."""
    try:
        saved = json.loads(Path(path).read_bytes())
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or "format" not in saved:
        raise ValueError(f"{os.fspath(path)} is not a file that varsieve saved.")
    return saved


def require_new(*paths: Path) -> None:
    for path in paths:
        if os.path.lexists(path):
            raise FileExistsError(
                f"{path} exists already, and may hold results. Move it away first."
            )


def write_sheet(path: Path, text: str) -> None:
    require_new(path)
    write_whole(path, text)


def read_sheet(path: Path) -> dict[str, list[str]]:
    """The columns of a run sheet as text, which the core interprets."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.reader(file) if any(row)]
    if len({len(row) for row in rows}) != 1 or len(set(rows[0])) < max(len(rows[0]), 2):
        raise ValueError(
            f"{path} is no longer a comma-separated table with distinct headings. Mend it, or read "
            "it yourself and pass it as the table."
        )
    return {name: cells for name, *cells in zip(*rows, strict=True)}
