"""The benchmarks of designs and of simulation."""

import itertools
import json
import resource
import sys
import time
from statistics import fmean
from typing import Any

import numpy as np

from benchmarks.path_peers import highs_dantzig
from benchmarks.tables import format_ratio, print_row, start_table
from benchmarks.timing import Bench, output_of, python_version_of, r_version_of
from benchmarks.workloads import Array

PEERS = {
    "AlgDesign": r_version_of("AlgDesign"),
    "scipy": python_version_of("scipy", sys.executable),
}
SEEDS = (1, 2, 3)
#: The active effects of a simulated replicate. The others, and the errors, are standard normal.
EFFECTS = {"x1": 12, "x2": -12, "x1:x2": 12, "x1:x3": 12}


def time_command(bench: Bench, *arguments: Any) -> tuple[float, Any]:
    """The CPU seconds of a whole run of the program, and its result."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = output_of(bench.program, *map(str, arguments), "--threads", "1", "--json")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, json.loads(printed)


def own_design(bench: Bench, seed: int, *options: Any) -> tuple[float, float]:
    seconds, result = time_command(bench, "design", *options, "--seed", seed)
    return seconds, result["log_det"]


def algdesign(*arguments: int) -> tuple[float, float]:
    printed = output_of("Rscript", "benchmarks/experiment_peers.R", *map(str, arguments))
    seconds, log_det = map(float, printed.split())
    return seconds, log_det


def designs(bench: Bench) -> None:
    columns = ("Workload", "Search", "Time", "Log determinant", "Ratio")
    start_table(f"D-optimal designs, as the mean of {len(SEEDS)} seeds", *columns)
    for factors, runs, pairs in ((10, 64, True), (8, 45, True), (12, 90, True), (14, 22, False)):
        workload = f"{factors} factors{' and pairs' if pairs else ''}, {runs} runs"
        size = ["--factors", factors, "--runs", runs, *["--interactions"] * pairs]
        searches = {
            "varsieve": [own_design(bench, seed, *size) for seed in SEEDS],
            "4 starts": [own_design(bench, seed, *size, "--starts", 4) for seed in SEEDS],
        }
        if PEERS["AlgDesign"]:
            searches["AlgDesign"] = [
                algdesign(factors, runs, int(pairs), 5, seed) for seed in SEEDS
            ]
        means = {name: [*map(fmean, zip(*found, strict=True))] for name, found in searches.items()}
        for name, (seconds, log_det) in means.items():
            ratio = format_ratio(means["AlgDesign"][0] / seconds) if "AlgDesign" in means else ""
            print_row(workload, name, f"{seconds:.2g}", f"{log_det:.3f}", ratio)
        if factors == 10 and "AlgDesign" in means:
            ratios = {"AlgDesign": means["AlgDesign"][0] / means["varsieve"][0]}
            bench.scorecard.record("D-optimal design", ratios)


def time_lp_loop(sheet: list[dict[str, float]]) -> float:
    """The CPU seconds of one replicate's 101 linear programs, without its refits."""
    columns: dict[str, Array] = {name: np.array([run[name] for run in sheet]) for name in sheet[0]}
    columns |= {f"{a}:{b}": columns[a] * columns[b] for a, b in itertools.combinations(sheet[0], 2)}
    x = np.column_stack(list(columns.values()))
    random = np.random.default_rng(0)
    y = x @ [EFFECTS.get(name, random.normal()) for name in columns] + random.normal(size=len(x))
    x, y = x - x.mean(axis=0), y - y.mean()
    grid = np.linspace(np.abs(x.T @ y).max(), 0, 101)
    highs_dantzig(x, y, grid[:1])  # The first call loads the solver.
    start = time.process_time()
    highs_dantzig(x, y, grid)
    return time.process_time() - start


def replicate(bench: Bench) -> None:
    start_table("One Gauss-Dantzig replicate", "Design", "varsieve", "Loop over HiGHS", "Ratio")
    effects = [word for name, size in EFFECTS.items() for word in ("--effect", f"{name}={size}")]
    for factors, runs, replicates in ((10, 32, 1000), (15, 58, 1000), (20, 94, 300), (30, 60, 300)):
        size = ("--factors", factors, "--runs", runs, "--interactions", "--optimality", "bayes")
        plan = time_command(bench, "design", *size)[1]
        bench.file.write_text(plan["csv"])
        method = ("--method", "dantzig", "--preset", "screening", "--replicates", replicates)
        ours = time_command(bench, "simulate", bench.file, *effects, *method)[0] / replicates
        theirs = time_lp_loop(plan["design"]) if PEERS["scipy"] else None
        cells = (f"{theirs:.2g}", format_ratio(theirs / ours)) if theirs else ("", "")
        print_row(f"{factors} factors and pairs, {runs} runs", f"{ours:.2g}", *cells)
        if theirs:
            bench.scorecard.record("Gauss-Dantzig replicate", {"HiGHS": theirs / ours})


GROUPS = (designs, replicate)
