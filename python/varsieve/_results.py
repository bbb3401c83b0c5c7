"""What the results of all verbs have in common."""

import os
from typing import TYPE_CHECKING, Any, ClassVar

from varsieve import _core
from varsieve._calls import spell_call
from varsieve._fields import Table, as_json
from varsieve._files import write_page

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Result:
    """The fields of a task's result, each of which is also an attribute."""

    _task: ClassVar[str]
    #: Records of `code` and `message`, one for each thing that the user should know.
    notes: Table

    def __init__(self, fields: dict[str, Any], library: str | None) -> None:
        vars(self).update(fields)
        self._fields = fields
        self._library = library
        #: Those of the call, to say on a page how to repeat it.
        self._options: dict[str, Any] = {}

    def __repr__(self) -> str:
        return _core.summarize(self._task, self._summary_fields()).rstrip("\n")

    def _repr_html_(self) -> str:
        return _core.to_html(self._task, self._pictured_fields(), None, None)

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """One page with the summary, pictures and methods. It is written to `path`, if given."""
        command = spell_call(self._task, self._options)
        page = _core.to_html(
            self._task, self._pictured_fields(), command, self._options.get("seed")
        )
        if path is not None:
            write_page(path, page)
        return page

    def pictures(self) -> dict[str, dict[str, Any]]:
        """What `plot` can draw, by name: each picture's title, caption, axes and marks."""
        return _core.pictures(self._task, self._pictured_fields())

    def plot(self, which: str | None = None, ax: "Axes | None" = None) -> "Axes":
        """Draw one of `pictures()`, by default the first, with matplotlib."""
        from varsieve._plotting import draw

        pictures = self.pictures()
        if not pictures:
            raise ValueError("This result has nothing to draw.")
        if which is not None and which not in pictures:
            raise ValueError(f'There is no picture "{which}". There are {", ".join(pictures)}.')
        return draw(pictures[which or next(iter(pictures))], ax)

    def to_dict(self) -> dict[str, Any]:
        """The fields as `--json` prints them: infinity is "Inf" or "-Inf", and NaN is None."""
        fields: dict[str, Any] = as_json(self._fields)
        return fields

    def to_frame(self, table: str, library: str | None = None) -> Any:
        """One of the result's tables, such as "top", as a data frame.

        `library` is "pandas", "polars" or "pyarrow". If unset, it is the one that the data came
        from, or else pandas.
        """
        from varsieve._frames import from_columns

        tables = self._tables()
        if table not in tables:
            raise ValueError(f'There is no table "{table}". The tables are {", ".join(tables)}.')
        return from_columns(tables[table], library or self._library or "pandas")

    def _summary_fields(self) -> dict[str, Any]:
        """The fields, without any large ones that only pictures need."""
        return self._fields

    def _pictured_fields(self) -> dict[str, Any]:
        return self._fields

    def _tables(self) -> dict[str, dict[str, list[Any]]]:
        return {
            name: {column: [record[column] for record in field] for column in field.columns}
            for name, field in self._fields.items()
            if isinstance(field, Table)
        }
