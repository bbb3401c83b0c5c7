"""The benchmarks of subset search, and of the front ends."""

import sys
import time
from collections.abc import Iterable
from statistics import geometric_mean

import numpy as np
from sklearn.linear_model import OrthogonalMatchingPursuit

from benchmarks.tables import format_ratio, print_row, start_table
from benchmarks.timing import Bench, Timing, output_of, r_version_of
from benchmarks.workloads import SIGNALS, Array, diabetes_with_pairs, simulate, write_csv

PEERS = {name: r_version_of(name) for name in ("lmSubsets", "leaps", "data.table")}
EXACT = {"method": "exact", "criterion": "bic"}


def start_comparison(title: str) -> None:
    start_table(title, "Workload", "varsieve", "Peer", "Its time", "Ratio", "RSS differs by")


def compare(workload: str, ours: list[Timing], peer: str, theirs: list[Timing]) -> dict[str, float]:
    """Prints the geometric means over some instances, and returns the peer's ratio."""
    own = geometric_mean(run.cpu for run in ours)
    if not theirs:
        print_row(workload, f"{own:.2g}", peer, "not installed", "", "")
        return {}
    other = geometric_mean(run.cpu for run in theirs)
    over = "" if all(run.rss for run in theirs) else "over "
    errors = [
        np.abs(np.divide(a.rss, b.rss) - 1).max()
        for a, b in zip(ours, theirs, strict=True)
        if b.rss
    ]
    ratio = format_ratio(other / own)
    difference = f"{max(errors):.0e}" if errors else ""
    print_row(workload, f"{own:.2g}", peer, f"{over}{other:.2g}", f"{over}{ratio}", difference)
    return {peer: other / own}


def against_lmsubsets(
    bench: Bench, workload: str, arrays: Iterable[Array], job: str
) -> dict[str, float]:
    ours, theirs = [], []
    for array in arrays:
        bench.load(array)
        # lmSelect never offers the empty model.
        least = int(job == "best_bic")
        ours.append(bench.library(**EXACT, top=1, min_size=least, all_sizes=job == "every_size"))
        if PEERS["lmSubsets"]:
            theirs.append(bench.r_peer(job))
    return compare(workload, ours, "lmSubsets" if job == "every_size" else "lmSelect", theirs)


def every_size(bench: Bench) -> None:
    start_comparison("The best model of every size")
    for columns in (50, 56):
        for signal in ("strong", "no"):
            arrays = (simulate(1000, columns, signal, seed) for seed in range(2))
            ratios = against_lmsubsets(
                bench, f"1000 × {columns}, {signal} signal", arrays, "every_size"
            )
            bench.scorecard.record("Exact, every size", ratios)


def best_bic(bench: Bench) -> None:
    start_comparison("The best model by BIC")
    for columns, signal in ((60, "weak"), (70, "no"), (80, "strong"), (100, "strong")):
        arrays = (simulate(1000, columns, signal, seed) for seed in range(3))
        ratios = against_lmsubsets(bench, f"1000 × {columns}, {signal} signal", arrays, "best_bic")
        bench.scorecard.record("Exact, best BIC", ratios)
    ratios = against_lmsubsets(
        bench, "Diabetes with pairs, 442 × 55", [diabetes_with_pairs()], "best_bic"
    )
    bench.scorecard.record("Exact, real data", ratios)
    example = bench.command_line(
        "examples/diabetes.csv", "-y", "y", "--interactions", "--threads=1"
    )
    theirs = [bench.r_peer("best_bic")] if PEERS["lmSubsets"] else []
    compare("The same, as a whole command with four rivals", [example], "lmSelect", theirs)


def reach(bench: Bench) -> None:
    start_table("Proving the best BIC", "Workload", *(f"{signal} signal" for signal in SIGNALS))
    for columns in (100, 120, 140):
        cells = []
        for signal in SIGNALS:
            seconds = []
            for seed in range(3):
                bench.load(simulate(1000, columns, signal, seed))
                seconds.append(bench.library(**EXACT, top=1).cpu)
            cells.append(f"{geometric_mean(seconds):.2g}")
        print_row(f"1000 × {columns}", *cells)


def matching_pursuit(array: Array) -> Timing:
    x, y = np.asfortranarray(array[:, :-1]), array[:, -1]
    seconds = []
    for _ in range(5):
        start = time.process_time()
        model = OrthogonalMatchingPursuit(n_nonzero_coefs=50).fit(x, y)
        seconds.append(time.process_time() - start)
    return Timing(min(seconds), [float(np.sum((y - model.predict(x)) ** 2))])


def forward(bench: Bench) -> None:
    start_comparison("Forward selection, 50 steps")
    for rows, columns in ((10_000, 200), (500, 5_000)):
        array = simulate(rows, columns, "strong", 0)
        bench.load(array)
        ours = bench.library(method="forward", max_size=50, all_sizes=True)
        workload = f"{rows:,} × {columns:,}"
        ratios = compare(
            workload, [ours], "leaps", [bench.r_peer("forward")] if PEERS["leaps"] else []
        )
        last = Timing(ours.cpu, ours.rss[-1:])
        ratios |= compare(workload, [last], "scikit-learn's OMP", [matching_pursuit(array)])
        bench.scorecard.record("Forward, 50 steps", ratios)


def csv(bench: Bench) -> None:
    start_comparison("From a CSV file to the best model by BIC")
    write_csv(simulate(210_000, 100, "strong", 0), bench.file)
    ours = bench.command_line(bench.file, "-y", "y", "--threads=1")
    theirs = [bench.r_peer("csv")] if PEERS["lmSubsets"] and PEERS["data.table"] else []
    size = bench.file.stat().st_size / 1e6
    ratios = compare(f"210,000 × 100, {size:.0f} MB", [ours], "fread, then lmSelect", theirs)
    bench.scorecard.record("CSV file to best model", ratios)
    small = bench.command_line("examples/diabetes.csv", "-y", "y")
    print(f"\nThe whole command on diabetes.csv takes {1000 * small.elapsed:.1f} ms.")


def front_ends(bench: Bench) -> None:
    for name, script in (
        ("Python", [sys.executable, "benchmarks/python_overhead.py"]),
        ("R", ["Rscript", "benchmarks/r_overhead.R"]),
    ):
        print(f"\n{name} against the C++ API:\n\n{output_of(*script, bench.archive)}", end="")


GROUPS = (every_size, best_bic, reach, forward, csv, front_ends)
