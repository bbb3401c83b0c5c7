"""The data that the benchmarks run on. The response is the last column of each array."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

#: The variance of the true fit over that of the noise.
SIGNALS = {"strong": 3.0, "weak": 0.1, "no": 0.0}


def simulate(rows: int, columns: int, signal: str, seed: int, correlation: float = 0.5) -> Array:
    """Gaussian AR(1) columns, ten of which have effects of equal size."""
    random = np.random.default_rng([rows, columns, seed])
    x = np.asfortranarray(random.normal(size=(rows, columns)))
    for j in range(1, columns):
        x[:, j] = correlation * x[:, j - 1] + np.sqrt(1 - correlation**2) * x[:, j]
    return with_response(x, signal, random)


def simulate_binary(rows: int, columns: int, signal: str, seed: int) -> Array:
    """Standardized columns, and a logistic outcome whose log odds have the signal's variance."""
    array = standardized(simulate(rows, columns, "no", seed))
    random = np.random.default_rng([seed, rows, columns])
    log_odds = true_fit(array[:, :-1], signal, random)
    array[:, -1] = random.logistic(log_odds) > 0
    return array


def two_level_with_pairs(runs: int, factors: int, seed: int) -> Array:
    """Random balanced factors, and the product of every pair."""
    random = np.random.default_rng([runs, factors, seed])
    x = np.column_stack([random.permutation(np.resize([-1.0, 1.0], runs)) for _ in range(factors)])
    first, second = np.triu_indices(factors, 1)
    return with_response(np.column_stack([x, x[:, first] * x[:, second]]), "strong", random)


def true_fit(x: Array, signal: str, random: np.random.Generator) -> Array:
    fit = x[:, random.choice(x.shape[1], 10, replace=False)] @ random.choice([-1.0, 1.0], 10)
    return np.asarray(fit * np.sqrt(SIGNALS[signal] / fit.var()))


def with_response(x: Array, signal: str, random: np.random.Generator) -> Array:
    return np.column_stack([x, true_fit(x, signal, random) + random.normal(size=len(x))])


def standardized(array: Array) -> Array:
    """Centred, with predictors of variance 1, so that every solver has the same problem."""
    centred = np.asfortranarray(array - array.mean(axis=0))
    centred[:, :-1] /= centred[:, :-1].std(axis=0)
    return centred


def diabetes_with_pairs() -> Array:
    """The ten measurements, and the 45 products of their centred values."""
    table = np.loadtxt(Path("examples/diabetes.csv"), delimiter=",", skiprows=1)
    x = table[:, :-1] - table[:, :-1].mean(axis=0)
    x[:, 1] = np.sign(x[:, 1])
    first, second = np.triu_indices(10, 1)
    return np.column_stack([x, x[:, first] * x[:, second], table[:, -1]])


def write_csv(array: Array, path: Path) -> None:
    names = [f"x{j}" for j in range(1, array.shape[1])]
    np.savetxt(path, array, fmt="%.6f", delimiter=",", header=",".join([*names, "y"]), comments="")
