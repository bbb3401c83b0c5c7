"""The benchmarks of stochastic search, and of the default method on wide data."""

import sys
import time
from importlib import import_module
from statistics import fmean

import numpy as np

from benchmarks.tables import format_ratio, print_row, start_table
from benchmarks.timing import Bench, python_version_of, r_version_of
from benchmarks.workloads import Array, simulate

PEERS = {
    "subselect": r_version_of("subselect"),
    "abess": python_version_of("abess", sys.executable),
}


def stochastic(bench: Bench) -> None:
    columns = ("Search", "Time", "Mean RSS", "Ratio to subselect")
    start_table("Sizes 2 to 20 of 1000 × 100, AR(0.9), weak signal", *columns)
    bench.load(simulate(1000, 100, "weak", 0, correlation=0.9))
    peer = bench.r_peer("genetic") if PEERS["subselect"] else None
    if peer:
        print_row("subselect's genetic", f"{peer.cpu:.2g}", f"{fmean(peer.rss):.3f}", "")
    for method in ("local", "tabu", "anneal", "genetic"):
        ours = bench.library(method=method, max_size=20, all_sizes=True, top=1)
        ratio = format_ratio(peer.cpu / ours.cpu) if peer else ""
        print_row(method, f"{ours.cpu:.2g}", f"{fmean(ours.rss[1:]):.3f}", ratio)
        if peer:
            bench.scorecard.record("Stochastic search", {"subselect": peer.cpu / ours.cpu})


def ebic(array: Array, chosen: list[int]) -> float:
    """Up to a constant, with gamma 1."""
    rows, columns = len(array), array.shape[1] - 1
    x = np.column_stack([np.ones(rows), array[:, chosen]])
    rss = np.linalg.lstsq(x, array[:, -1])[1][0]
    log_models = sum(np.log((columns - j) / (j + 1)) for j in range(len(chosen)))
    return float(rows * np.log(rss / rows) + len(chosen) * np.log(rows) + 2 * log_models)


def abess(array: Array) -> tuple[float, list[int]]:
    """The CPU seconds, and the columns chosen."""
    model = import_module("abess").LinearRegression(ic_type="ebic", thread=1)
    x, y = np.asfortranarray(array[:, :-1]), array[:, -1]
    start = time.process_time()
    model.fit(x, y)
    return time.process_time() - start, np.flatnonzero(model.coef_).tolist()


def wide_default(bench: Bench) -> None:
    ours = ("varsieve", "Extra memory", "EBIC", "With no proof work", "Its EBIC")
    columns = ("Columns", *ours, "abess", "Its EBIC", "Ratios")
    start_table("The default search on 500 rows", *columns)
    for width in (2_000, 20_000, 200_000):
        array = simulate(500, width, "strong", 0)
        bench.load(array)
        runs = [bench.time_verb("select"), bench.time_verb("select", proof_work=0)]
        cells = [f"{width:,}"]
        for run in runs:
            chosen = [int(term.removeprefix("x")) - 1 for term in run["result"]["selected"]]
            cells += [f"{run['cpu']:.2g}", f"{ebic(array, chosen):.1f}"]
        cells.insert(2, f"{runs[0]['extra_bytes'] / array.nbytes:.2f} X")
        if PEERS["abess"] and width <= 20_000:
            seconds, theirs = abess(array)
            ratios = [seconds / run["cpu"] for run in runs]
            cells += [f"{seconds:.2g}", f"{ebic(array, theirs):.1f}"]
            cells += ["; ".join(map(format_ratio, ratios))]
            bench.scorecard.record("Default search, wide", {"abess": ratios[0]})
        print_row(*cells, *[""] * (len(columns) - len(cells)))


GROUPS = (stochastic, wide_default)
