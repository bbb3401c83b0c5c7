"""Judges a path by its coefficients alone, whichever solver found it.

The data are standardized. Coefficients have one column for each point of the grid.
"""

import numpy as np
from scipy.special import expit

from benchmarks.workloads import Array

SCAD_CONCAVITY = 3.7


def residuals_and_correlations(array: Array, coefficients: Array) -> tuple[Array, Array]:
    x, y = array[:, :-1], array[:, -1:]
    residuals = y - x @ coefficients
    return residuals, x.T @ residuals


def worst_lasso_gap(array: Array, lambdas: Array, coefficients: Array) -> float:
    """(primal - dual) / primal, with the rescaled residual as the dual point."""
    # An exact path ends at a penalty of zero, where no multiple of a rounded residual is feasible.
    penalized = lambdas > 1e-9 * lambdas.max()
    bounds, coefficients = len(array) * lambdas[penalized], coefficients[:, penalized]
    residuals, correlations = residuals_and_correlations(array, coefficients)
    rss = np.square(residuals).sum(axis=0)
    scales = bounds / np.maximum(bounds, np.abs(correlations).max(axis=0))
    primal = rss / 2 + bounds * np.abs(coefficients).sum(axis=0)
    dual = scales * (array[:, -1] @ residuals) - scales**2 * rss / 2
    return float(np.max((primal - dual) / primal))


def worst_violation(gradients: Array, slopes: Array, lambdas: Array, coefficients: Array) -> float:
    """The distance of X'r / n from the penalty's subgradient, over lambda."""
    violations = np.where(
        coefficients == 0, np.maximum(np.abs(gradients) - lambdas, 0), np.abs(gradients - slopes)
    )
    return float(np.max(violations / lambdas))


def worst_scad_violation(array: Array, lambdas: Array, coefficients: Array) -> float:
    gradients = residuals_and_correlations(array, coefficients)[1] / len(array)
    tapering = (SCAD_CONCAVITY * lambdas - np.abs(coefficients)) / (SCAD_CONCAVITY - 1)
    slopes = np.sign(coefficients) * np.clip(tapering, 0, lambdas)
    return worst_violation(gradients, slopes, lambdas, coefficients)


def worst_logistic_violation(array: Array, lambdas: Array, coefficients: Array) -> float:
    """Each solver is given the best intercept for its coefficients."""
    x, y = array[:, :-1], array[:, -1:]
    log_odds = x @ coefficients
    for _ in range(10):
        fitted = expit(log_odds)
        log_odds += (y - fitted).sum(axis=0) / (fitted * (1 - fitted)).sum(axis=0)
    gradients = x.T @ (y - expit(log_odds)) / len(x)
    return worst_violation(gradients, np.sign(coefficients) * lambdas, lambdas, coefficients)


def worst_dantzig_infeasibility(array: Array, deltas: Array, coefficients: Array) -> float:
    """The excess of |X'r| over its bound, relative to the largest bound since the last is zero."""
    correlations = residuals_and_correlations(array, coefficients)[1]
    return float(np.max(np.abs(correlations) - deltas, initial=0) / deltas.max())


def worst_objective_difference(coefficients: Array, reference: Array) -> float:
    """The difference in L1 norm, relative to the largest norm since the first is zero."""
    norms, reference_norms = np.abs(coefficients).sum(axis=0), np.abs(reference).sum(axis=0)
    return float(np.abs(norms - reference_norms).max() / reference_norms.max())
