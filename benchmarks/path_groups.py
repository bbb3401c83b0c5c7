"""The benchmarks of lasso, SCAD and Dantzig paths. Every solver gets the same data and grid."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks import accuracy
from benchmarks.path_timing import Peer, TimedPath, own_cross_validation, own_path, peer_path
from benchmarks.tables import format_ratio, print_row, start_table
from benchmarks.timing import Bench
from benchmarks.workloads import Array, simulate, standardized, two_level_with_pairs

WIDE = (500, 20_000)
TALL = (100_000, 500)
LASSO_PEERS = (
    Peer("glmnet", "glmnet_lasso"),
    Peer("picasso", "picasso_lasso"),
    Peer("scikit-learn", "sklearn_lasso"),
    Peer("adelie", "adelie_lasso"),
    Peer("skglm", "skglm_lasso"),
    Peer("celer", "celer_lasso"),
)
SCAD_PEERS = (Peer("picasso", "picasso_scad"), Peer("ncvreg", "ncvreg_scad"))

#: For each heading, the cell that describes a path.
Measures = dict[str, Callable[[TimedPath], str]]


def load(bench: Bench, shape: tuple[int, int], correlation: float = 0.5) -> Array:
    array = standardized(simulate(*shape, "strong", 0, correlation))
    bench.load(array)
    return array


def shape_of(array: Array) -> str:
    return f"{len(array):,} × {array.shape[1] - 1:,}"


def largest_correlation(array: Array) -> float:
    return float(np.abs(array[:, -1] @ array[:, :-1]).max())


def lambda_grid(array: Array, wide_ratio: float = 1e-2) -> Array:
    rows, columns = array[:, :-1].shape
    ratio = 1e-3 if rows > columns else wide_ratio
    largest = largest_correlation(array) / rows
    return np.geomspace(largest, ratio * largest, 100, dtype=np.float64)


def error_of(judge: Callable[[Array, Array, Array], float], array: Array, path: TimedPath) -> str:
    return f"{judge(array, path.grid, path.coefficients):.0e}"


def last_size(path: TimedPath) -> str:
    # Simplex and homotopy solvers leave rounding error in place of some zeros.
    return str(np.count_nonzero(np.abs(path.coefficients[:, -1]) > 1e-12))


EXTENT: Measures = {"Points": lambda path: str(len(path.grid)), "Last size": last_size}


def gap_measure(array: Array) -> Measures:
    return {"Gap": partial(error_of, accuracy.worst_lasso_gap, array)}


def compare(
    title: str,
    measures: Measures,
    ours: TimedPath,
    theirs: Iterable[tuple[Peer, TimedPath | None]],
) -> dict[str, float]:
    """Returns the ratio to each peer that is installed."""

    def cells(path: TimedPath) -> list[str]:
        return [measure(path) if len(path.grid) else "" for measure in measures.values()]

    start_table(title, "Solver", "Time", "Ratio", *measures)
    print_row("varsieve", f"{ours.cpu:.3g}", "", *cells(ours))
    ratios = {}
    for peer, path in theirs:
        if not path:
            print_row(str(peer), "not installed", "", *[""] * len(measures))
            continue
        ratios[str(peer)] = path.cpu / ours.cpu
        over, ratio = "over " if path.stopped else "", format_ratio(ratios[str(peer)])
        print_row(str(peer), f"{over}{path.cpu:.3g}", f"{over}{ratio}", *cells(path))
    return ratios


def run_peers(
    bench: Bench, peers: Iterable[Peer], grid: Array
) -> Iterable[tuple[Peer, TimedPath | None]]:
    return ((peer, peer_path(bench, peer, grid)) for peer in peers)


def knots(bench: Bench) -> None:
    for kind, shape in (("tall", (10_000, 500)), ("wide", (200, 10_000))):
        array = load(bench, shape)
        ours = own_path(bench, method="lasso", knots=True)
        theirs = run_peers(bench, [Peer("scikit-learn", "sklearn_knots")], np.empty(0))
        title = f"Exact lasso knots, {shape_of(array)}"
        ratios = compare(title, gap_measure(array) | EXTENT, ours, theirs)
        bench.scorecard.record("Lasso knots", ratios, kind)


def compare_lasso(bench: Bench, kind: str, array: Array, peers: Iterable[Peer]) -> None:
    grid = lambda_grid(array)
    ours = own_path(bench, method="lasso", lambdas=grid.tolist())
    title = f"Lasso at 100 penalties, {kind}, {shape_of(array)}"
    ratios = compare(title, gap_measure(array) | EXTENT, ours, run_peers(bench, peers, grid))
    bench.scorecard.record(f"Lasso, {kind}", ratios)
    if ours.extra_bytes is not None:
        copies = ours.extra_bytes / array[:, :-1].nbytes
        size = f"{ours.extra_bytes / 1e6:.0f} MB, or {copies:.2f} times the size of X"
        print(f"\nBeyond its input, varsieve's peak memory is {size}.")


def lasso_wide(bench: Bench) -> None:
    compare_lasso(bench, "wide", load(bench, WIDE), LASSO_PEERS)


def lasso_correlated(bench: Bench) -> None:
    compare_lasso(bench, "correlated", load(bench, (2_000, 2_000), 0.9), LASSO_PEERS)


def lasso_tall(bench: Bench) -> None:
    gram = Peer("numpy", "numpy_gram", "X'X alone")
    compare_lasso(bench, "tall", load(bench, TALL), (gram, *LASSO_PEERS))


def lasso_cv(bench: Bench) -> None:
    for shape, peer in (
        (TALL, Peer("scikit-learn", "sklearn_cv")),
        (WIDE, Peer("glmnet", "glmnet_cv")),
    ):
        array = load(bench, shape)
        grid = lambda_grid(array)
        choice: Measures = {"Penalty": lambda path: f"{path.grid[0]:.3g}", "Size": last_size}
        ratios = compare(
            f"Lasso by 10-fold CV, {shape_of(array)}: the fit that each chose with its own folds",
            gap_measure(array) | choice,
            own_cross_validation(bench, grid),
            run_peers(bench, [peer], grid),
        )
        bench.scorecard.record("Lasso, 10-fold CV", ratios)


def scad(bench: Bench) -> None:
    for kind, shape in (("wide", WIDE), ("tall", (10_000, 500))):
        array = load(bench, shape)
        grid = lambda_grid(array, wide_ratio=0.05)
        violation: Measures = {"KKT": partial(error_of, accuracy.worst_scad_violation, array)}
        ratios = compare(
            f"SCAD at 100 penalties, {shape_of(array)}",
            violation | EXTENT,
            own_path(bench, method="scad", lambdas=grid.tolist()),
            run_peers(bench, SCAD_PEERS, grid),
        )
        bench.scorecard.record("SCAD", ratios, kind)


def interpolated(path: TimedPath, grid: Array) -> TimedPath:
    """A path that is linear between its knots, at the points of a grid."""
    rows = [np.interp(grid, path.grid[::-1], row[::-1]) for row in path.coefficients]
    return replace(path, grid=grid, coefficients=np.array(rows))


def dantzig(bench: Bench) -> None:
    array = standardized(two_level_with_pairs(60, 30, 0))
    bench.load(array)
    grid = np.linspace(largest_correlation(array), 0, 101)
    ours = own_path(bench, method="dantzig", deltas=grid.tolist())
    primal, highs = Peer("PRIMAL", "primal_dantzig"), Peer("scipy", "highs_dantzig", "HiGHS")
    simplex, reference = peer_path(bench, primal, grid), peer_path(bench, highs, grid)
    if simplex and not simplex.stopped:
        simplex = interpolated(simplex, grid)

    def objective_difference(path: TimedPath) -> str:
        if not reference or reference.stopped:
            return ""
        difference = accuracy.worst_objective_difference(path.coefficients, reference.coefficients)
        return f"{difference:.0e}"

    measures: Measures = {
        "Objective less HiGHS's": objective_difference,
        "Infeasibility": partial(error_of, accuracy.worst_dantzig_infeasibility, array),
        "Last size": last_size,
    }
    title = "Dantzig selector at 101 bounds, 60 runs of 30 factors and their pairs"
    ratios = compare(title, measures, ours, [(primal, simplex), (highs, reference)])
    bench.scorecard.record("Dantzig", ratios)


GROUPS = (knots, lasso_wide, lasso_correlated, lasso_tall, lasso_cv, scad, dantzig)
