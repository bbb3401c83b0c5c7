"""Simulates how often the tests of `infer` reject a true null, and its intervals cover."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import varsieve

from benchmarks.workloads import Array

ALPHA = 0.05
#: A projection's coefficient this small is rounding error: the null hypothesis is true.
ZERO = 1e-9


@dataclass(frozen=True)
class Scene:
    """Gaussian AR(1) columns, drawn afresh for each run, and errors of variance 1."""

    rows: int = 40
    columns: int = 6
    correlation: float = 0.5
    #: Of the first columns.
    effects: tuple[float, ...] = ()
    #: Whether to add a factor of three levels, which has no effect.
    factor: bool = False
    logistic: bool = False

    def draw(self, random: np.random.Generator) -> "Sample":
        x = random.normal(size=(self.columns, self.rows))
        for j in range(1, self.columns):
            x[j] = self.correlation * x[j - 1] + np.sqrt(1 - self.correlation**2) * x[j]
        mean = np.array(self.effects) @ x[: len(self.effects)]
        table: dict[str, Any] = {f"x{j + 1}": column for j, column in enumerate(x)}
        terms = {name: column[:, None] for name, column in table.items()}
        if self.factor:
            levels = random.permutation(self.rows) % 3
            table["soil"] = np.array(["clay", "loam", "sand"])[levels]
            terms["soil"] = np.eye(3)[levels, 1:]
        if self.logistic:
            table["y"] = mean + random.logistic(size=self.rows) > 0
        else:
            table["y"] = mean + random.normal(size=self.rows)
        return Sample(table if self.factor else x.T, table["y"], terms, mean)


@dataclass(frozen=True)
class Sample:
    data: Any
    y: Array
    #: The columns of each term.
    terms: dict[str, Array]
    mean: Array

    def infer(self, **options: Any) -> Any:
        y = "y" if isinstance(self.data, dict) else self.y
        return varsieve.infer(self.data, y, threads=1, **options)

    def project(self, model: list[str], rows: Any) -> tuple[dict[str, Array], bool]:
        """Each term's coefficients in the best fit to the mean, and whether that fit is exact."""
        blocks = [np.ones((len(self.y), 1)), *(self.terms[term] for term in model)]
        design = np.hstack(blocks)[rows]
        fit = np.linalg.lstsq(design, self.mean[rows], rcond=None)[0]
        parts = np.split(fit, np.cumsum([block.shape[1] for block in blocks])[:-1])
        is_exact = abs(design @ fit - self.mean[rows]).max() < ZERO
        return dict(zip(model, parts[1:], strict=True)), is_exact

    def truths(self, result: Any) -> Iterator[tuple[dict[str, Any], Array]]:
        """Each test of a result, with the true value of what it tests."""
        rows = np.ones(len(self.y), bool)
        rows[np.array(result.selection_rows, int) - 1] = False
        order = [test["term"] for test in result.tests]
        model = list(self.terms) if result.target == "full" else order
        targets, is_right = self.project(model, rows)
        if result.family == "binomial" and not is_right:
            return  # Only a right logistic model has true coefficients in closed form.
        for step, test in enumerate(result.tests, 1):
            if result.target == "sequential":
                targets = self.project(order[:step], rows)[0]
            yield test, targets[test["term"]]


@dataclass
class Rate:
    """A share of errors, among tests that come several to a run."""

    runs: list[list[bool]] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(map(len, self.runs))

    @property
    def share(self) -> float:
        return sum(map(sum, self.runs)) / self.count

    @property
    def excess(self) -> float:
        """How far the share is above `ALPHA`, in standard errors that allow for the runs."""
        surplus = np.array([sum(run) - ALPHA * len(run) for run in self.runs])
        independent = self.count * ALPHA * (1 - ALPHA)
        return float(surplus.sum() / np.sqrt(max(surplus @ surplus, independent)))


def samples(scene: Scene, runs: int, seed: int) -> Iterator[Sample]:
    random = np.random.default_rng(seed)
    return (scene.draw(random) for _ in range(runs))


def calibrate(scene: Scene, options: dict[str, Any], runs: int, seed: int) -> tuple[Rate, Rate]:
    """The true nulls that are rejected, and the intervals that miss."""
    rejections, misses = Rate(), Rate()
    for sample in samples(scene, runs, seed):
        tests = list(sample.truths(sample.infer(**options)))
        # Written so that a missing number counts as an error.
        rejections.runs.append(
            [not test["p_value"] >= ALPHA for test, truth in tests if abs(truth).max() < ZERO]
        )
        misses.runs.append(
            [not one["lower"] <= truth[0] <= one["upper"] for one, truth in tests if one["df"] == 1]
        )
    return rejections, misses


def null_rejections(
    scene: Scene, options: dict[str, Any], runs: int, seed: int
) -> dict[str, Array]:
    """For each kind of p-value, the share of runs in which it rejects at each step."""
    results = [sample.infer(**options).tests for sample in samples(scene, runs, seed)]
    return {
        name: np.mean([[test[name] < ALPHA for test in tests] for tests in results], axis=0)
        for name in results[0].columns
        if name.startswith("p_")
    }


#: Effects near the threshold of selection, where it matters most.
SIGNAL = (0.6, -0.45)
FORWARD = {"method": "forward", "steps": 3}
LAR = {"method": "lar", "steps": 3}
LASSO = {"method": "lasso", "lambdas": [0.12]}
PATH = {"condition": "path"}
FINAL = {"target": "final"}

#: The options of each exact route. Those whose label says so run on a table with a factor.
EXACT_ROUTES: dict[str, dict[str, Any]] = {
    "Best subset by BIC (the default)": {},
    "Best subset by AIC, with a factor": {"criterion": "aic"},
    "Best subset by Cp": {"criterion": "cp"},
    "Stepwise by AIC, with a factor": {"method": "stepwise", "criterion": "aic"},
    "Backward by AIC, given the path": {"method": "backward", "criterion": "aic"} | PATH,
    "Forward steps, sequential": FORWARD,
    "Forward steps, sequential, with a factor": FORWARD,
    "Forward steps, final, given the path": FORWARD | FINAL | PATH,
    "Forward steps, final, given the model": FORWARD | FINAL,
    "Forward, AIC stop, given the path": FORWARD | {"steps": 6, "criterion": "aic"} | PATH,
    "Forward, BIC stop, given the model": FORWARD | {"steps": 6, "criterion": "bic"},
    "Least angle, sequential": LAR,
    "Least angle, final, given the path": LAR | FINAL | PATH,
    "Least angle, AIC stop, given the model": LAR | {"steps": 6, "criterion": "aic"},
    "Lasso, given the signs": LASSO | PATH,
    "Lasso, given the model": LASSO,
    "Lasso, full-model targets": LASSO | {"target": "full"},
    "Split, with a factor": {"route": "split", "criterion": "aic"},
    "Randomize, SCAD": {"route": "randomize", "method": "scad", "criterion": "aic"},
}


def calibrate_route(label: str, signal: bool, known: bool, runs: int) -> tuple[Rate, Rate]:
    scene = Scene(effects=SIGNAL if signal else (), factor="factor" in label)
    options = EXACT_ROUTES[label] | {"sigma": 1 if known else None}
    seed = 4 * list(EXACT_ROUTES).index(label) + 2 * signal + known
    return calibrate(scene, options, runs, seed)


def is_exact(label: str, signal: bool, known: bool) -> bool:
    """Without sigma, randomising is approximate, and a split is conservative if it misses terms."""
    route = EXACT_ROUTES[label].get("route")
    return known or route is None or (route == "split" and not signal)
