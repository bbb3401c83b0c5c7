"""design, screen and simulate: their calls of the core, their files and their results."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from varsieve import _files
from varsieve._columns import Block
from varsieve._dataset import Dataset
from varsieve._fields import Table
from varsieve._results import Result
from varsieve._running import run
from varsieve._shards import run_shards

AnyPath = str | os.PathLike[str]


class ExperimentDesign(Result):
    """The result of `varsieve.design`. Every field of `to_dict()` is an attribute.

    Attributes
    ----------
    design : list of dict
        A record for each run, in the order in which to make them. `to_frame("design")` gives a
        data frame.
    log_det, d_efficiency, es2 : float
        The quality of the design, with the factors on the scale from -1 to 1.
    bound, share_of_bound : float
        A limit on `log_det`, or on `es2`, and the efficiency relative to it.
    precision, correlations, aliases : list of dict
        Each effect's standard error, and how far the runs confuse effects.
    """

    _task = "design"
    design: Table
    factors: list[str]
    runs: int
    log_det: float
    d_efficiency: float
    es2: float | None
    bound: float
    share_of_bound: float
    proved_best: bool
    precision: Table
    correlations: Table
    aliases: Table
    csv: str

    def save(self, path: AnyPath) -> None:
        """Write the run sheet as CSV, to a file that does not exist yet."""
        _files.write_sheet(Path(path), self.csv)


class Screening(Result):
    """The result of `varsieve.screen`. Every field of `to_dict()` is an attribute.

    Attributes
    ----------
    stage_analysed, stage_planned : int or None
        What this call did.
    selected : list of dict
        The `effect` and `coefficient` of each effect that the analysis selected.
    carried_factors, carried_effects : list of str
        What goes on from stage 1 to stage 2.
    design : list of dict or None
        The runs of the stage planned.
    active : list of str or None
        The active effects, once the experiment is `finished`.
    """

    _task = "screen"
    groups: Table
    stage_analysed: int | None
    stage_planned: int | None
    selected: Table
    carried_factors: list[str]
    carried_effects: list[str]
    design: Table | None
    finished: bool
    active: list[str] | None


class Study(Result):
    """The result of `varsieve.simulate`. Every field of `to_dict()` is an attribute.

    Attributes
    ----------
    results : list of dict
        For each scenario and method: `sensitivity`, `fdr`, `type1`, `size_error`,
        `exact_recovery` and `runs`, each with a standard error such as `fdr_se`.
    by_kind : list of dict
        The same for main effects and interactions apart.
    scenarios : list of dict
        Their settings, and the `expected_active` number of effects.
    finished : bool
        Whether every replicate that was asked for is in.
    """

    _task = "simulate"
    results: Table
    by_kind: Table
    scenarios: Table
    finished: bool


def design(factor_table: Any, augment: Any, candidates: Any, **options: Any) -> ExperimentDesign:
    return run(
        "design",
        _blocks_of(factor_table),
        _with_factors_as_text(options),
        lambda fields: ExperimentDesign(fields, None),
        tables={"augment": _blocks_of(augment), "candidates": _blocks_of(candidates)},
    )


def screen(folder: AnyPath, table: Any, stage: int | None, **options: Any) -> Screening:
    def file(number: int, suffix: str) -> Path:
        return Path(folder, f"stage{number}.{suffix}")

    if stage is None:
        stage = next((number for number in (2, 1) if os.path.lexists(file(number, "json"))), 0)
    saved = _files.read_saved(file(stage, "json")) if stage else None
    if stage and table is None:
        table = _files.read_sheet(file(stage, "csv"))
    present = partial(Screening, library=None)
    options = _with_factors_as_text(options)
    result = run("screen", _blocks_of(table), options, present, {"saved": saved})
    if planned := result.stage_planned:
        _files.require_new(file(planned, "csv"), file(planned, "json"))
        Path(folder).mkdir(parents=True, exist_ok=True)
        _files.write_sheet(file(planned, "csv"), result._fields["csv"])
        _files.write_json(file(planned, "json"), result._fields["plan"])
    return result


def simulate(
    design: Any,
    state: AnyPath | None,
    merge: AnyPath | Sequence[AnyPath] | None,
    client: Any,
    **options: Any,
) -> Study:
    paths = [merge] if isinstance(merge, str | os.PathLike) else list(merge or [])
    if state is not None and os.path.lexists(state):
        paths.append(state)
    blocks, saved = _blocks_of(design), [_files.read_saved(path) for path in paths]
    if client is not None:
        saved += run_shards(client, "simulate", blocks, options, saved)
        options["time_limit"] = None if options["time_limit"] is None else 0
    return run(
        "simulate",
        blocks,
        options,
        lambda fields: Study(fields, None),
        {"saved": saved},
        checkpoint=None if state is None else partial(_files.write_json, state),
    )


def _blocks_of(table: Any) -> list[Block]:
    if isinstance(table, ExperimentDesign):
        table = table._tables()["design"]
    return [] if table is None else Dataset(table).blocks


def _with_factors_as_text(options: dict[str, Any]) -> dict[str, Any]:
    factors = options["factor"]
    if not isinstance(factors, Mapping):
        return options
    texts = [f"{name}={','.join(map(str, levels))}" for name, levels in factors.items()]
    return options | {"factor": texts}
