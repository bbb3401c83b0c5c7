"""The benchmarks of the graphical lasso and of selection for many responses."""

from collections.abc import Iterable

import numpy as np

from benchmarks.multivariate_workloads import chained
from benchmarks.tables import format_ratio, print_row, start_table
from benchmarks.timing import Bench, output_of, r_version_of
from benchmarks.workloads import Array

PEERS = {"glassoFast": r_version_of("glassoFast")}
#: glassoFast's default.
PEER_THRESHOLD = 1e-4


def glasso_fast(
    bench: Bench, matrices: Iterable[Array], penalty: float, threshold: float
) -> tuple[float, Array]:
    """The CPU seconds to solve them all, and the last solution."""
    path = bench.scratch / "matrices"
    with path.open("wb") as file:
        for matrix in matrices:
            matrix.tofile(file)
    script = "benchmarks/multivariate_peers.R"
    seconds = output_of("Rscript", script, path, *map(str, (len(matrix), penalty, threshold)))
    return float(seconds), np.fromfile(f"{path}.out").reshape(matrix.shape)


def violation(correlation: Array, precision: Array, penalty: float) -> float:
    """The worst breach of the optimality conditions, over the penalty."""
    slope = np.linalg.inv(precision) - correlation
    limit = penalty * (1 - np.eye(len(slope)))
    breach = np.where(precision != 0, abs(slope - limit * np.sign(precision)), abs(slope) - limit)
    return float(breach.max() / penalty)


def graphical(bench: Bench) -> None:
    def ours(tolerance: float) -> tuple[float, float]:
        timed = bench.time_verb("graphical_lasso", penalty=penalty, tolerance=tolerance)
        return timed["cpu"], violation(correlation, np.array(timed["result"]["precision"]), penalty)

    columns = (
        "q",
        "Penalty",
        "Default",
        "Violation",
        "glassoFast",
        "Violation",
        "Matched",
        "Ratio",
    )
    start_table("The graphical lasso of 100 AR(0.5) rows", *columns)
    for size in (500, 1000):
        noise = np.random.default_rng(size).normal(size=(100, size))
        correlation = np.asarray(np.corrcoef(chained(noise, 0.5).T))
        bench.load(correlation)
        for penalty in (0.2, 0.1):
            cells = [f"{size:,}", f"{penalty}", *(f"{figure:.2g}" for figure in ours(1e-8))]
            if PEERS["glassoFast"]:
                seconds, precision = glasso_fast(bench, [correlation], penalty, PEER_THRESHOLD)
                allowed = violation(correlation, precision, penalty)
                runs = (ours(10.0**-digits) for digits in range(4, 13))
                matched = next(cpu for cpu, breach in runs if breach <= allowed)
                cells += [f"{seconds:.2g}", f"{allowed:.2g}", f"{matched:.2g}"]
                cells += [format_ratio(seconds / matched)]
            print_row(*cells, *[""] * (len(columns) - len(cells)))


GROUPS = (graphical,)
