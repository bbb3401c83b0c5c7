"""Two threads against one, on jobs of a second or two."""

import json
import time
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np

from benchmarks.multivariate_workloads import Scenario, chained
from benchmarks.tables import print_row, start_table
from benchmarks.timing import Bench, output_of
from benchmarks.workloads import Array, diabetes_with_pairs, simulate

#: Takes a number of threads, and gives the elapsed seconds and the result.
Job = Callable[[int], tuple[float, Any]]


def verb_job(bench: Bench, array: Array, verb: str, **options: Any) -> Job:
    def run(threads: int) -> tuple[float, Any]:
        timed = bench.time_verb(verb, threads=threads, **options)
        return timed["elapsed"], timed["result"]

    bench.load(array)
    return run


def simulation_job(bench: Bench) -> Job:
    def run(threads: int) -> tuple[float, Any]:
        effects = ("--effect", "x1=12", "--effect", "x2=-12", "--effect", "x1:x2=12")
        method = ("--method", "dantzig", "--preset", "screening", "--replicates", "1200")
        command = ("simulate", bench.file, *effects, *method, "--threads", str(threads), "--json")
        start = time.perf_counter()
        printed = output_of(bench.program, *command)
        return time.perf_counter() - start, json.loads(printed)

    size = ("--factors", "15", "--runs", "58", "--interactions", "--optimality", "bayes")
    bench.file.write_text(json.loads(output_of(bench.program, "design", *size, "--json"))["csv"])
    return run


def jobs(bench: Bench) -> Iterator[tuple[str, Job]]:
    """Each job's data replace the last one's."""
    job = partial(verb_job, bench)
    yield (
        "Exact, every size, diabetes with pairs",
        job(diabetes_with_pairs(), "select", method="exact", all_sizes=True),
    )
    yield (
        "Exact, best BIC, 1000 × 180, weak signal",
        job(simulate(1000, 180, "weak", 0), "select", method="exact", criterion="bic"),
    )
    yield (
        "Backward, 200,000 × 600",
        job(simulate(200_000, 600, "strong", 0), "select", method="backward"),
    )
    yield (
        "assess, 150 bootstraps, 1000 × 80, weak signal",
        job(simulate(1000, 80, "weak", 0), "assess", resample="bootstrap", repeats=150),
    )
    yield "infer, 1000 × 104, weak signal", job(simulate(1000, 104, "weak", 1), "infer")
    yield (
        "focus, 2^26 models",
        job(simulate(200, 27, "strong", 0), "focus", coefficient="x1", keep="x1", method="exact"),
    )
    yield "simulate, 1,200 Gauss-Dantzig replicates", simulation_job(bench)
    x, y, _ = Scenario(200, 400, 800).draw(seed=0)
    names = [f"x{400 + j}" for j in range(1, 800)]
    yield "800 responses, 200 × 400", job(np.column_stack([x, y]), "select", y=[*names, "y"])
    noise = np.random.default_rng(0).normal(size=(100, 1400))
    correlation = np.asarray(np.corrcoef(chained(noise, 0.5).T))
    yield "Graphical lasso, q = 1,400", job(correlation, "graphical_lasso", penalty=0.1)


def threads(bench: Bench) -> None:
    start_table("Elapsed seconds", "Workload", "One thread", "Two", "Ratio", "Same result")
    for workload, job in jobs(bench):
        (one, first), (two, second) = (
            min(job(count), job(count), key=itemgetter(0)) for count in (1, 2)
        )
        same = "yes" if first == second else "NO"
        print_row(workload, f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}", same)
        bench.scorecard.record("A second thread", {"one thread": one / two})


GROUPS = (threads,)
