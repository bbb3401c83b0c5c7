"""Usage, from the root: python -m benchmarks.path_peers JOB ARRAY ROWS GRID ANSWER

Times one Python package along a path. Prints the CPU seconds spent by the end of the warm-up.
Each file holds doubles. ARRAY is standardized, column after column with the response last. ANSWER
gets the least CPU seconds of a few runs, the number of points, the points, and their coefficients.

Each package measures its tolerance differently. Those here give a relative gap near 1e-6.
"""

import sys
import time
from importlib import import_module

import numpy as np

from benchmarks.workloads import Array

#: The points fitted, and a column of coefficients for each.
Fits = tuple[Array, Array]

#: High enough that the tolerance is what ends a fit.
ITERATIONS = 100_000


def numpy_gram(x: Array, _y: Array, _grid: Array) -> Fits:
    np.matmul(x.T, x)
    return np.empty(0), np.empty((0, 0))


def sklearn_knots(x: Array, y: Array, _grid: Array) -> Fits:
    lambdas, _, coefficients = import_module("sklearn.linear_model").lars_path(
        x, y, Gram="auto", method="lasso", max_iter=2_000
    )
    return lambdas, coefficients


def sklearn_lasso(x: Array, y: Array, grid: Array) -> Fits:
    # Left to itself it forgoes X'X for square data, and is several times slower.
    use_gram = len(x) >= x.shape[1]
    lambdas, coefficients, _ = import_module("sklearn.linear_model").lasso_path(
        x, y, alphas=grid, precompute=use_gram, tol=1e-7, max_iter=ITERATIONS, copy_X=False
    )
    return lambdas, coefficients


def sklearn_cv(x: Array, y: Array, grid: Array) -> Fits:
    model = import_module("sklearn.linear_model").LassoCV(
        alphas=grid, cv=10, tol=1e-7, max_iter=ITERATIONS
    )
    model.fit(x, y)
    return np.array([model.alpha_]), model.coef_[:, np.newaxis]


def adelie_lasso(x: Array, y: Array, grid: Array) -> Fits:
    adelie = import_module("adelie")
    options = {"lmda_path": grid, "tol": 1e-16, "early_exit": False, "progress_bar": False}
    rows, columns = x.shape
    if rows > columns:
        state = adelie.gaussian_cov(np.asfortranarray(x.T @ x / rows), x.T @ y / rows, **options)
    else:
        state = adelie.grpnet(x, adelie.glm.gaussian(y), intercept=False, **options)
    return np.array(state.lmdas), state.betas.toarray().T


def skglm_lasso(x: Array, y: Array, grid: Array) -> Fits:
    model = import_module("skglm").Lasso(fit_intercept=False, tol=1e-6 * grid.min(), max_iter=1000)
    lambdas, coefficients, *_ = model.path(x, y, grid)
    return lambdas, coefficients


def celer_lasso(x: Array, y: Array, grid: Array) -> Fits:
    lambdas, coefficients, _ = import_module("celer").celer_path(
        x, y, "lasso", alphas=grid, tol=1e-8, prune=True
    )
    return lambdas, coefficients


def highs_dantzig(x: Array, y: Array, grid: Array) -> Fits:
    """The unknowns are the positive and negative parts of the coefficients, and the residuals."""
    optimize = import_module("scipy.optimize")
    rows, columns = x.shape
    costs = np.concatenate([np.ones(2 * columns), np.zeros(rows)])
    bounds = optimize.Bounds(np.where(costs > 0, 0, -np.inf), np.inf)
    fit = optimize.LinearConstraint(np.hstack([x, -x, np.eye(rows)]), y, y)
    correlations = np.hstack([np.zeros((columns, 2 * columns)), x.T])
    coefficients = []
    for delta in grid:
        limit = optimize.LinearConstraint(correlations, -delta, delta)
        parts = optimize.milp(costs, constraints=[fit, limit], bounds=bounds).x
        coefficients.append(parts[:columns] - parts[columns : 2 * columns])
    return grid, np.column_stack(coefficients)


JOBS = (
    numpy_gram,
    sklearn_knots,
    sklearn_lasso,
    sklearn_cv,
    adelie_lasso,
    skglm_lasso,
    celer_lasso,
    highs_dantzig,
)


def main() -> None:
    name, array_file, rows, grid_file, answer_file = sys.argv[1:]
    job = {job.__name__: job for job in JOBS}[name]
    array = np.fromfile(array_file).reshape(-1, int(rows)).T
    x, y, grid = array[:, :-1], array[:, -1], np.fromfile(grid_file)

    # Imports the package and compiles its kernels.
    job(np.asfortranarray(x[:50, :10]), y[:50], grid)
    print(time.process_time(), flush=True)

    seconds: list[float] = []
    while len(seconds) < 5 and sum(seconds) < 2:
        start = time.process_time()
        points, coefficients = job(x, y, grid)
        seconds.append(time.process_time() - start)
    answer = [np.array([min(seconds), len(points)]), points, coefficients.T.ravel()]
    np.concatenate(answer).tofile(answer_file)


if __name__ == "__main__":
    main()
