"""The benchmarks of assess and focus."""

import csv
import json
import time
from typing import Any

import varsieve

from benchmarks.tables import format_ratio, print_row, start_table
from benchmarks.timing import Bench, output_of, r_version_of
from benchmarks.workloads import simulate, simulate_binary, write_csv

PEERS = {name: r_version_of(name) for name in ("MASS", "fic")}


def assess_tall(bench: Bench) -> None:
    start_table("10-fold assess on tall data", "Workload", "Method", "One fit", "assess", "Ratio")
    for rows, columns in ((100_000, 500), (1_000_000, 50), (300_000, 150)):
        bench.load(simulate(rows, columns, "strong", 0))
        for method in ("auto", "forward", "lasso"):
            one, all_folds = (
                bench.time_verb(verb, method=method)["cpu"] for verb in ("select", "assess")
            )
            times = f"{one:.2g}", f"{all_folds:.2g}", format_ratio(all_folds / one)
            print_row(f"{rows:,} × {columns}", method, *times)
            bench.scorecard.record("10-fold assess, tall", {"one fit": one / all_folds})


def assess_bootstrap(bench: Bench) -> None:
    start_table("200 bootstrap refits of stepwise on Cars93", "varsieve", "step", "Ratio")
    if not PEERS["MASS"]:
        return print_row("", "not installed", "")
    table = bench.scratch / "cars.csv"
    other = float(output_of("Rscript", "benchmarks/assessment_peers.R", "step", table))
    options: dict[str, Any] = {"method": "stepwise", "criterion": "bic", "resample": "bootstrap"}
    with table.open(newline="") as file:
        cars = {name: cells for name, *cells in zip(*csv.reader(file), strict=True)}
    seconds = []
    for _ in range(5):
        start = time.process_time()
        varsieve.assess(cars, "Price", threads=1, **options)
        seconds.append(time.process_time() - start)
    bench.scorecard.record("Bootstrap of stepwise", {"step": other / min(seconds)})
    return print_row(f"{min(seconds):.2g}", f"{other:.2g}", format_ratio(other / min(seconds)))


def focus(bench: Bench) -> None:
    start_table("FIC of every submodel", "Workload", "varsieve", "fic", "Ratio", "RMSE differs by")
    for make, optional in ((simulate, 12), (simulate_binary, 12), (simulate, 25)):
        array = make(200, optional + 1, "strong", 0).round(6)
        bench.load(array)
        timed = bench.time_verb("focus", coefficient="x1", keep="x1")
        cells = ["not run", "", ""]
        if PEERS["fic"] and optional == 12:
            write_csv(array, table := bench.scratch / "focus.csv")
            printed = output_of("Rscript", "benchmarks/assessment_peers.R", "fic", table)
            other, rmse = map(json.loads, printed.split())
            difference = abs(timed["result"]["rmse"] / rmse - 1)
            cells = [f"{other:.2g}", format_ratio(other / timed["cpu"]), f"{difference:.0e}"]
            bench.scorecard.record("FIC", {"fic": other / timed["cpu"]})
        print_row(
            f"{timed['result']['family']}, 2^{optional} models", f"{timed['cpu']:.2g}", *cells
        )


GROUPS = (assess_tall, assess_bootstrap, focus)
