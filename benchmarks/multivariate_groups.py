"""The benchmarks of the graphical lasso and of selection for many responses."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, get_args

import numpy as np

from benchmarks.multivariate_workloads import HARD_CASES, SCENARIOS, Scenario, Tails, chained
from benchmarks.tables import format_ratio, print_row, start_table
from benchmarks.timing import Bench, output_of, r_version_of
from benchmarks.workloads import Array

PEERS = {"glassoFast": r_version_of("glassoFast")}
#: glassoFast's default.
PEER_THRESHOLD = 1e-4
HGIC2 = ["--criterion", "hgic2"]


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
                bench.scorecard.record("Graphical lasso", {"glassoFast": seconds / matched})
            print_row(*cells, *[""] * (len(columns) - len(cells)))


def residual_correlations(x: Array, y: Array, steps: list[dict[str, Any]]) -> Iterator[Array]:
    """Of each distinct model on a search's way. It also judged some that it did not step to."""
    terms: frozenset[int] = frozenset()
    models = {terms}
    for step in steps:
        terms ^= {int(step["term"].removeprefix("x")) - 1}
        models.add(terms)
    for model in models:
        design = np.column_stack([np.ones(len(x)), x[:, sorted(model)]])
        yield np.asarray(np.corrcoef((y - design @ np.linalg.lstsq(design, y)[0]).T))


def many_responses(bench: Bench) -> None:
    columns = ("n, p, q", "Selection", "Extra memory", "Solves", "Recovered", "glassoFast", "Ratio")
    start_table("A whole selection by HGIC2, and glassoFast's solves alone", *columns)
    for responses in (100, 300, 1000, 3000):
        scenario = Scenario(200, 400, responses)
        x, y, truth = scenario.draw(seed=0)
        bench.load(np.column_stack([x, y]))
        names = [f"x{scenario.predictors + j}" for j in range(1, responses)]
        timed = bench.time_verb("select", y=[*names, "y"])
        result = timed["result"]
        cells = [scenario.shape, f"{timed['cpu']:.2g}", f"{timed['extra_bytes'] / 1e6:.0f} MB"]
        cells += [str(result["models_judged"]), "yes" if is_truth(result, truth) else "no"]
        if PEERS["glassoFast"] and responses <= 1000:
            matrices = residual_correlations(x, y, result["steps"])
            seconds = glasso_fast(bench, matrices, result["hgic_penalty"], PEER_THRESHOLD)[0]
            cells += [f"{seconds:.2g}", format_ratio(seconds / timed["cpu"])]
            if responses == 300:
                bench.scorecard.record("Many responses", {"glassoFast": seconds / timed["cpu"]})
        print_row(*cells, *[""] * (len(columns) - len(cells)))


def is_truth(result: dict[str, Any], truth: list[int]) -> bool:
    return bool(result["selected"] == [f"x{j + 1}" for j in truth])


def outcomes(
    bench: Bench, scenario: Scenario, tails: Tails, variants: list[list[str]], runs: int
) -> list[tuple[float, float]]:
    """For each variant, the percent of runs that select the truth, and that select more."""
    counts = np.zeros((len(variants), 2))
    files = {"x": bench.scratch / "x.csv", "y": bench.scratch / "y.csv"}
    for seed in range(1, runs + 1):
        *arrays, truth = scenario.draw(seed, tails)
        for (letter, path), array in zip(files.items(), arrays, strict=True):
            header = ",".join(f"{letter}{j + 1}" for j in range(array.shape[1]))
            np.savetxt(path, array, fmt="%.6f", delimiter=",", header=header, comments="")
        for count, flags in zip(counts, variants, strict=True):
            command = ("select", files["x"], "--response-file", files["y"], "--threads", "1")
            result = json.loads(output_of(bench.program, *command, *flags, "--json"))
            has_more = set(result["selected"]) > {f"x{j + 1}" for j in truth}
            count += [is_truth(result, truth), has_more]
    return [(exact, more) for exact, more in 100 * counts / runs]


def recovery(bench: Bench) -> None:
    columns = ("", "n, p, q", "Default", "HGIC2", "HGIC1", "Diagonal", "Diagonal BIC")
    start_table(
        "Percent of runs that select exactly the true predictors", *columns, "AIC / HQ / BIC / Cp"
    )
    for name, scenario in SCENARIOS.items():
        rows, responses = scenario.rows, scenario.responses
        diagonal = [*HGIC2, "--hgic-penalty", "1"]
        variants = [[], HGIC2, ["--criterion", "hgic1"], diagonal]
        variants.append([*diagonal, "--hgic-charge", str(responses * np.log(rows))])
        if responses < rows - 1:
            quinn = ["--criterion", "gic", "--penalty", str(2 * np.log(np.log(rows)))]
            variants += [["--criterion", "aic"], quinn, ["--criterion", "bic"]]
        if responses + scenario.predictors < rows:
            variants.append(["--criterion", "cp"])
        runs = 100 if responses < 100 else 50 if responses < 300 else 25
        rates = [f"{exact:.0f}" for exact, _ in outcomes(bench, scenario, "normal", variants, runs)]
        print_row(f"{name} {scenario.label}", scenario.shape, *rates[:5], " / ".join(rates[5:]))


def hard_cases(bench: Bench) -> None:
    title = "Percent of runs that select exactly the true predictors"
    start_table(title, "", "n, p, q", "Default", "HGIC2", "HGIC2 at the root of log(q)/n")
    for name, scenario in HARD_CASES.items():
        plain = [*HGIC2, "--hgic-penalty", str(np.sqrt(np.log(scenario.responses) / scenario.rows))]
        runs = 50 if scenario.responses < 1000 else 5
        rates = (
            exact for exact, _ in outcomes(bench, scenario, "normal", [[], HGIC2, plain], runs)
        )
        print_row(f"{name} {scenario.label}", scenario.shape, *(f"{rate:.0f}" for rate in rates))


def heavy_tails(bench: Bench) -> None:
    kinds = get_args(Tails)[1:]
    title = "HGIC2 under t errors: percent of runs with exactly the truth, and with more"
    start_table(title, "", *(f"{kind}: {what}" for kind in kinds for what in ("exact", "more")))
    for name, scenario in SCENARIOS.items():
        rates = (rate for kind in kinds for rate in outcomes(bench, scenario, kind, [HGIC2], 20)[0])
        print_row(name, *(f"{rate:.0f}" for rate in rates))


GROUPS = (graphical, many_responses)
STUDIES = (recovery, hard_cases, heavy_tails)
