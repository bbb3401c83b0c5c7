"""The benchmarks of logistic models."""

from functools import partial
from statistics import geometric_mean

import numpy as np

from benchmarks import accuracy
from benchmarks.path_groups import EXTENT, compare, error_of, largest_correlation, run_peers
from benchmarks.path_timing import Peer, own_path
from benchmarks.tables import format_ratio, print_row, start_table
from benchmarks.timing import Bench
from benchmarks.workloads import SIGNALS, simulate_binary


def time_select(bench: Bench, shape: tuple[int, int], signal: str, **options: str) -> float:
    """The geometric mean over three instances."""
    seconds = []
    for seed in range(3):
        bench.load(simulate_binary(*shape, signal, seed))
        timed = bench.time_verb("select", top=1, **options)
        if options.get("method") == "exact" and not timed["result"]["proved_best"]:
            raise RuntimeError("The search did not finish.")
        seconds.append(timed["cpu"])
    return geometric_mean(seconds)


def logistic_exact(bench: Bench) -> None:
    title = "The best logistic model by BIC, proved. glm.fit is timed on 300 of the subsets"
    start_table(title, "Workload", "varsieve", "glm.fit on every subset", "Ratio")
    for columns in (20, 40):
        for signal in SIGNALS:
            own = time_select(bench, (1000, columns), signal, method="exact")
            other = bench.r_peer("glm_sample").cpu / 300 * 2**columns
            workload = f"1000 × {columns}, {signal} signal"
            print_row(workload, f"{own:.2g}", f"{other:.2g}", format_ratio(other / own))
            bench.scorecard.record("Exact, logistic", {"glm.fit": other / own})


def logistic_searches(bench: Bench) -> None:
    methods = ("auto", "stepwise", "local", "tabu", "anneal", "genetic")
    start_table("Other searches for a logistic model", "Workload", *methods)
    for rows, columns in ((1000, 100), (300, 3000), (20_000, 30)):
        seconds = (time_select(bench, (rows, columns), "strong", method=name) for name in methods)
        print_row(f"{rows:,} × {columns:,}", *(f"{one:.2g}" for one in seconds))


def logistic_lasso(bench: Bench) -> None:
    for rows, columns in ((5000, 1000), (400, 10_000), (50_000, 100)):
        array = simulate_binary(rows, columns, "strong", 0)
        bench.load(array)
        largest = largest_correlation(array) / rows
        grid = np.geomspace(largest, 1e-2 * largest, 100, dtype=np.float64)
        ratios = compare(
            f"Logistic lasso at 100 penalties, {rows:,} × {columns:,}",
            {"KKT": partial(error_of, accuracy.worst_logistic_violation, array)} | EXTENT,
            own_path(bench, method="lasso", lambdas=grid.tolist()),
            run_peers(bench, [Peer("glmnet", "glmnet_logistic")], grid),
        )
        if rows == 5000:
            bench.scorecard.record("Logistic lasso", ratios)


GROUPS = (logistic_exact, logistic_searches, logistic_lasso)
