"""The speed and the calibration of tests after selection."""

import itertools
from typing import Any

import numpy as np

from benchmarks import calibration as study
from benchmarks.calibration import Rate, Scene
from benchmarks.tables import format_ratio, print_row, start_table
from benchmarks.timing import Bench, output_of, r_version_of
from benchmarks.workloads import simulate

PEERS = {"selectiveInference": r_version_of("selectiveInference")}
RUNS = 4000


def compare_steps(bench: Bench, method: str, steps: int, with_peer: bool) -> list[str]:
    timed = bench.time_verb("infer", method=method, steps=steps, sigma=1, level=0.9)
    cells = [method, str(steps), f"{timed['cpu']:.2g}", f"{timed['extra_bytes'] / 2**20:.0f}"]
    if not with_peer or not PEERS["selectiveInference"]:
        return [*cells, "", "", ""]
    script = "benchmarks/inference_peers.R"
    printed = output_of("Rscript", script, bench.file, str(bench.rows), method, str(steps))
    seconds, *theirs = map(float, printed.split())
    ours = np.array([test["p_one_sided"] for test in timed["result"]["tests"]])
    gap = abs(ours - theirs).max()
    bench.scorecard.record("Selective inference", {"selectiveInference": seconds / timed["cpu"]})
    return [*cells, f"{seconds:.3g}", format_ratio(seconds / timed["cpu"]), f"{gap:.0e}"]


def inference(bench: Bench) -> None:
    columns = (
        "n × p",
        "Method",
        "Steps",
        "Ours",
        "MiB",
        "selectiveInference",
        "Ratio",
        "p differs",
    )
    start_table("Sequential tests and intervals, with sigma known", *columns)
    # The peer would need 12 GiB for the tall table.
    for rows, width, with_peer in ((200, 1000, True), (500, 5000, True), (40_000, 10, False)):
        bench.load(simulate(rows, width, "strong", 1))
        for method in ("forward", "lar"):
            cells = compare_steps(bench, method, min(width, 20), with_peer)
            print_row(f"{rows:,} × {width:,}", *cells)

    start_table("No options", "n × p", "Signal", "Route", "Terms", "select", "infer")
    shapes = ((300, 25), (1000, 50), (1000, 100), (40_000, 10), (200, 1000))
    for (rows, width), signal in itertools.product(shapes, ("strong", "weak")):
        bench.load(simulate(rows, width, signal, 1))
        alone, timed = bench.time_verb("select"), bench.time_verb("infer")
        found = (timed["result"]["route"], str(len(timed["result"]["tests"])))
        seconds = (f"{run['cpu']:.2g}" for run in (alone, timed))
        print_row(f"{rows:,} × {width:,}", signal, *found, *seconds)


def format_rates(rejections: Rate, misses: Rate) -> str:
    return f"{100 * rejections.share:.1f} / {100 * (1 - misses.share):.1f}"


def print_exact_routes() -> None:
    cases = (
        "Null, sigma known",
        "Signal, sigma known",
        "Null, sigma unknown",
        "Signal, sigma unknown",
    )
    start_table("Size / coverage in percent; brackets mark what is not exact", "Route", *cases)
    exact: list[Rate] = []
    for label in study.EXACT_ROUTES:
        cells = []
        for known, signal in itertools.product((True, False), (False, True)):
            rates = study.calibrate_route(label, signal, known, RUNS)
            is_exact = study.is_exact(label, signal, known)
            exact += rates if is_exact else ()
            cells.append(format_rates(*rates) if is_exact else f"({format_rates(*rates)})")
        print_row(label, *cells)
    counts = [rate.count for rate in exact]
    excesses = np.array([rate.excess for rate in exact])
    print(
        f"\nThe {len(exact)} exact figures rest on {min(counts):,} to {max(counts):,} tests each. "
        f"In standard errors, the error rates exceed 5% by {excesses.mean():.2f} on average, "
        f"and by {excesses.min():.1f} to {excesses.max():.1f}."
    )


def print_first_steps() -> None:
    start_table("Percent rejected: pure noise, 100 × 10, sigma known", "Test", "Step 1", "2", "3")
    scene, options = Scene(100, 10, correlation=0), {"sigma": 1, "naive": True}
    forward = study.null_rejections(scene, study.FORWARD | options, 5 * RUNS, 1)
    lar = study.null_rejections(scene, study.LAR | options, 5 * RUNS, 2)
    for label, shares in {
        "Forward, naive (invalid)": forward["p_naive_invalid"],
        "Forward": forward["p_value"],
        "Least angle": lar["p_value"],
        "Spacing": lar["p_spacing"],
        "Modified spacing (conservative)": lar["p_modified_spacing"],
        "Covariance (approximate)": lar["p_covariance"],
    }.items():
        print_row(label, *(f"{100 * share:.1f}" for share in shares))


def print_plug_in() -> None:
    start_table("Percent rejected at step 1: pure noise, 15 × 10", "Truncated t", "Plug-in sigma")
    rejected = []
    for sample in study.samples(Scene(15, 10, correlation=0), 5 * RUNS, 3):
        exact = sample.infer(steps=1)
        results = (exact, sample.infer(steps=1, sigma=exact.sigma["value"]))
        rejected.append([result.tests[0]["p_one_sided"] < study.ALPHA for result in results])
    print_row(*(f"{100 * share:.1f}" for share in np.mean(rejected, axis=0)))


def print_other_data() -> None:
    start_table("Size / coverage in percent, sigma unknown", "Data and route", "Null", "Signal")
    wide: dict[str, Any] = {"rows": 50, "columns": 100}
    logistic: dict[str, Any] = {"rows": 200, "factor": True, "logistic": True}
    for label, shape, options, runs in (
        (
            "50 × 100, forward steps, sigma from the lasso (approximate)",
            wide,
            study.FORWARD,
            RUNS // 4,
        ),
        ("50 × 100, split (conservative)", wide, {"min_size": 3}, RUNS // 2),
        (
            "Logistic, 200 × 6 and a factor, split (approximate)",
            logistic,
            {"criterion": "aic"},
            RUNS,
        ),
    ):
        scenes = (Scene(**shape, effects=effects) for effects in ((), (1, -0.8)))
        print_row(label, *(format_rates(*study.calibrate(one, options, runs, 4)) for one in scenes))


def print_lengths() -> None:
    columns = ("Route", "Coverage", "Median length", "90th percentile", "True terms found")
    start_table("90% intervals after four forward steps: 100 × 20, sigma known", *columns)
    scene = Scene(100, 20, correlation=0, effects=(0.5, 0.4, 0.3))
    for label, options in {
        "Given the path": study.PATH,
        "Given the model": {},
        "Randomize": {"route": "randomize"},
        "Split": {"route": "split"},
    }.items():
        figures = []
        for sample in study.samples(scene, RUNS // 4, 5):
            result = sample.infer(steps=4, target="final", sigma=1, level=0.9, **options)
            figures += [
                (one["lower"] <= truth[0] <= one["upper"], one["upper"] - one["lower"], found)
                for one, truth in sample.truths(result)
                for found in [one["term"] in ("x1", "x2", "x3")]
            ]
        covered, lengths, real = np.transpose(figures)
        spread = (f"{length:.2f}" for length in np.quantile(lengths, [0.5, 0.9]))
        print_row(label, f"{100 * covered.mean():.1f}", *spread, f"{4 * real.mean():.2f}")


def calibration(_bench: Bench) -> None:
    print_first_steps()
    print_exact_routes()
    print_plug_in()
    print_other_data()
    print_lengths()


GROUPS = (inference,)
STUDIES = (calibration,)
