"""The benchmarks of streaming, of summaries and of work spread over Dask workers."""

import json
import sys
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import varsieve

from benchmarks.tables import print_row, start_table
from benchmarks.timing import Bench, output_of, python_version_of
from benchmarks.workloads import simulate, write_csv

PEERS = {"dask": python_version_of("dask", sys.executable)}
BLOCK_ROWS = 52_500
#: Runs a command and prints its peak memory. A child starts with its parent's peak, so the parent
#: must be small.
MEASURE = """
import json, resource, subprocess, sys
result = json.loads(subprocess.check_output(sys.argv[1:]))
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([used.ru_utime + used.ru_stime, used.ru_maxrss * 1024, result["rows_used"]]))
"""


@dataclass(frozen=True)
class Cost:
    cpu: float
    peak_bytes: int
    rows: int


def cost_of(bench: Bench, *options: str) -> Cost:
    command: list[str | Path] = [bench.program, "select", bench.file, "-y", "y", *options]
    return Cost(
        *json.loads(output_of(sys.executable, "-c", MEASURE, *command, "--threads=1", "--json"))
    )


def cpu_seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=2))


def lengthen(file: Path, body: bytes, copies: int) -> None:
    with file.open("ab") as out:
        for _ in range(copies):
            out.write(body)


def streaming(bench: Bench) -> None:
    """Needs 5 GB of disk. The rows repeat, so a search has far less to do than the reader."""
    start_table("Selecting from a CSV file", "Workload", "CPU seconds", "MB/s", "Peak MB")

    def report(workload: str, *options: str) -> float:
        runs = [cost_of(bench, "--method=forward", *options) for _ in range(3)]
        cost, size = min(runs, key=lambda run: run.cpu), bench.file.stat().st_size / 1e6
        label = f"{cost.rows:,} × 100, {size:,.0f} MB, {workload}"
        print_row(
            label, f"{cost.cpu:.2f}", f"{size / cost.cpu:.0f}", f"{cost.peak_bytes / 1e6:.0f}"
        )
        return cost.cpu

    write_csv(simulate(BLOCK_ROWS, 100, "strong", 0), bench.file)
    body = bench.file.read_bytes().partition(b"\n")[2]
    lengthen(bench.file, body, 9)
    report("in memory", "--stream=no")
    short = report("streamed")
    report("streamed, 10 folds", "--criterion=cv")
    lengthen(bench.file, body, 90)
    print(f"\nTen times the rows take {report('streamed') / short:.1f} times as long.")
    bench.file.unlink()


def summaries(bench: Bench) -> None:
    del bench
    start_table("Summaries", "Columns", "µs a row", "If ill-conditioned", "ms a merge")
    for columns, rows in ((10, 2_000_000), (100, 400_000), (1000, 40_000)):
        x = np.random.default_rng(0).normal(size=(columns + 1, rows)).T
        summarize = partial(varsieve.accumulate, x[:, 1:], x[:, 0], folds=1, threads=1)
        plain = cpu_seconds(summarize)
        merge = cpu_seconds(partial(varsieve.Summary.merge, *[summarize()] * 8)) / 7
        x[:, 2] = x[:, 1] + 1e-6 * x[:, 2]
        costs = (1e6 * plain / rows, 1e6 * cpu_seconds(summarize) / rows, 1e3 * merge)
        print_row(f"{columns:,}", *(f"{cost:.3g}" for cost in costs))


def workers(bench: Bench) -> None:
    """Elapsed time, so it needs two idle cores."""
    if not PEERS["dask"]:
        return
    start_table(
        "A study on Dask workers", "Workers", "Elapsed seconds", "Speed-up", "CPU seconds", "Same"
    )
    runs = json.loads(output_of(sys.executable, "benchmarks/dask_study.py"))
    for count, (elapsed, cpu, same) in enumerate(runs, start=1):
        cells = (f"{elapsed:.1f}", f"{runs[0][0] / elapsed:.2f}", f"{cpu:.1f}")
        print_row(str(count), *cells, "yes" if same else "NO")
    bench.scorecard.record("A second Dask worker", {"one worker": runs[0][0] / runs[1][0]})


GROUPS = (streaming, summaries, workers)
