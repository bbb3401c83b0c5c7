"""Simulated data with many responses."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from benchmarks.workloads import Array

#: Student's t errors have 3 degrees of freedom and variance 1. They are drawn for each cell, or
#: share one scale in each row, which makes whole rows outliers.
Tails = Literal["normal", "t by cell", "t by row"]


def chained(noise: Array, correlation: float) -> Array:
    """Independent columns of variance 1, made AR(1)."""
    chain = np.array(noise, order="F")
    for j in range(1, chain.shape[1]):
        chain[:, j] = correlation * chain[:, j - 1] + np.sqrt(1 - correlation**2) * chain[:, j]
    return chain


@dataclass(frozen=True)
class Scenario:
    rows: int
    predictors: int
    responses: int
    label: str = ""
    true_size: int = 4
    effect: float = 0.2
    #: The share of the responses on which each true predictor acts.
    reach: float = 1.0
    correlation: float = 0.5
    equicorrelated: bool = False

    @property
    def shape(self) -> str:
        return f"{self.rows}, {self.predictors}, {self.responses:,}"

    def draw(self, seed: int, tails: Tails = "normal") -> tuple[Array, Array, list[int]]:
        """The predictors, the responses and the true predictors."""
        random = np.random.default_rng([self.rows, self.predictors, self.responses, seed])
        x = chained(random.normal(size=(self.rows, self.predictors)), 0.5)
        truth = sorted(random.choice(self.predictors, self.true_size, replace=False).tolist())
        effects = random.choice([-self.effect, self.effect], (self.true_size, self.responses))
        for row in effects:
            row[random.permutation(self.responses)[round(self.reach * self.responses) :]] = 0
        return x, x[:, truth] @ effects + self._errors(random, tails), truth

    def _errors(self, random: np.random.Generator, tails: Tails) -> Array:
        noise = random.normal(size=(self.rows, self.responses + 1))
        if tails != "normal":
            noise /= np.sqrt(
                random.chisquare(3, noise.shape if "cell" in tails else (self.rows, 1))
            )
        common, own = noise[:, :1], noise[:, 1:]
        if not self.equicorrelated:
            return chained(own, self.correlation)
        errors: Array = np.sqrt(self.correlation) * common + np.sqrt(1 - self.correlation) * own
        return errors


#: D, E and F grow together.
SCENARIOS = {
    "A": Scenario(100, 10, 5, "effects 0.4", effect=0.4),
    "B": Scenario(100, 10, 60),
    "C": Scenario(100, 200, 40),
    "D": Scenario(50, 100, 75),
    "E": Scenario(100, 200, 150),
    "F": Scenario(200, 400, 300),
    "G": Scenario(60, 120, 300),
    "H": Scenario(100, 200, 150, "AR(0.9) errors, effects 0.1", effect=0.1, correlation=0.9),
    "I": Scenario(100, 200, 150, "equicorrelated errors", equicorrelated=True),
    "J": Scenario(100, 200, 150, "no signal", true_size=0),
    "K": Scenario(100, 200, 150, "effects 0.6 on a tenth", effect=0.6, reach=0.1),
    "L": Scenario(100, 200, 150, "effects 1", effect=1),
    "M": Scenario(30, 100, 60, "two effects of 0.5", true_size=2, effect=0.5),
}
#: Where HGIC2 needs help: many responses for the rows, or strong effects on independent errors.
HARD_CASES = {
    "N": Scenario(100, 200, 1000),
    "O": Scenario(30, 100, 300, "two effects of 0.5", true_size=2, effect=0.5),
    "P": Scenario(20, 50, 60, "two effects of 0.5", true_size=2, effect=0.5),
    "Q": Scenario(100, 200, 100, "independent errors, effects 1", effect=1, correlation=0),
    "R": Scenario(100, 200, 150, "independent errors, effects 0.3", effect=0.3, correlation=0),
}
