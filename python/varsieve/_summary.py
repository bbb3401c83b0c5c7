"""Summaries of rows, from which linear models are selected."""

import os
from typing import Any

from varsieve import _files
from varsieve._chunks import Chunk, Chunks, Saved, chunks_of
from varsieve._dataset import Dataset
from varsieve._roles import name_response, read_candidates, settle_options
from varsieve._running import run


class Summary:
    """All that least squares needs of some rows. Its size does not depend on their number.

    It comes from `varsieve.accumulate`, and stands in for the table in `select` and `path`.
    """

    def __init__(self, saved: Saved, threads: int | None = None) -> None:
        self._saved = saved
        self._threads = threads

    def __repr__(self) -> str:
        return f"<varsieve.Summary of {self.rows} rows and {len(self.columns)} columns>"

    @property
    def rows(self) -> int:
        """All that were added."""
        return int(self._saved["rows"])

    @property
    def rows_used(self) -> int:
        """Those that are complete and have weight."""
        return int(self._saved["rows_used"])

    @property
    def columns(self) -> list[str]:
        """Those of the table."""
        return [column["name"] for column in self._saved["columns"]]

    def add(self, data: Any, y: Any = None, weights: Any = None) -> None:
        """Take in a table of more rows. Give `y` and `weights` only if they are values."""
        options = self._saved["options"] | {"threads": self._threads}
        chunk = Chunk(
            data,
            options["y"] if y is None else y,
            options["weights"] if weights is None else weights,
        )
        self._saved = _Reducer(options)([self._saved], chunk)

    def merge(self, *others: "Summary") -> "Summary":
        """A new summary, of these rows and those of others made with the same options."""
        parts = [summary._saved for summary in (self, *others)]
        return Summary(_merged(parts, self._threads), self._threads)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the summary as JSON. The file is replaced whole or not at all."""
        _files.write_json(path, self._saved)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Summary":
        """Read a summary that Python or R saved."""
        return Summary(_merged([_files.read_saved(path)], None))


class _Reducer:
    """`serves` is the verb whose `options` these are, unless they are those of `accumulate`."""

    def __init__(self, options: dict[str, Any], serves: str | None = None) -> None:
        self._options = options
        self._serves = serves

    @property
    def has_folds(self) -> bool:
        if self._serves is None:
            return bool(self._options["folds"] != 1)
        return self._options.get("criterion") == "cv"

    def __call__(
        self, parts: list[Saved], chunk: Chunk | None = None, first_row: int | None = None
    ) -> Saved:
        if chunk is None and len(parts) > 1:
            return _merged(parts, self._options["threads"])
        options = dict(self._options)
        if chunk is None:
            dataset, weights = Dataset({}), None
        else:
            dataset, weights = read_candidates(chunk.data, options), chunk.weights
            options["y"] = name_response(dataset, chunk.y)
        settle_options(dataset, weights, options)
        handed = {"parts": parts, "first_row": first_row, "serves": self._serves}
        return run("accumulate", dataset.blocks, options, dict, handed)


def accumulate(data: Any, y: Any, weights: Any, **options: Any) -> Summary:
    reducer = _Reducer(options)
    chunks = chunks_of(data, y, weights)
    saved = reducer([], Chunk(data, y, weights)) if chunks is None else chunks.reduce(reducer)
    return Summary(saved, options["threads"])


def reduce_for(verb: str, chunks: Chunks, options: dict[str, Any]) -> Summary:
    """The summary that one call needs."""
    return Summary(chunks.reduce(_Reducer(options, verb)))


def _merged(parts: list[Saved], threads: int | None) -> Saved:
    return run("accumulate", [], {"threads": threads}, dict, {"parts": parts})
