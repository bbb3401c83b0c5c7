"""Every verb through every front end, on tables unlike those of the targets."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas
import scipy.sparse
import varsieve

from benchmarks.experiment_groups import time_command
from benchmarks.tables import print_row, start_table
from benchmarks.timing import Bench, output_of
from benchmarks.workloads import Array, simulate, simulate_binary, with_response


@dataclass(frozen=True)
class Shape:
    label: str
    table: pandas.DataFrame
    options: dict[str, Any] = field(default_factory=dict)
    #: Whether Python and R get it as a sparse matrix.
    sparse: bool = False


CALLS: dict[str, tuple[str, dict[str, Any]]] = {
    "select": ("select", {}),
    "stepwise": ("select", {"method": "stepwise"}),
    "lasso by CV": ("select", {"method": "lasso", "criterion": "cv"}),
    "SCAD path": ("path", {"method": "scad"}),
    "infer": ("infer", {}),
    "assess": ("assess", {}),
    "report": ("report", {}),
}


def table_of(array: Array) -> pandas.DataFrame:
    names = [f"x{j}" for j in range(1, array.shape[1])]
    return pandas.DataFrame(array.round(5), columns=[*names, "y"])


def list_shapes() -> Iterator[Shape]:
    random = np.random.default_rng(7)
    factors = table_of(simulate(3000, 24, "strong", 7))
    for j in range(1, 24, 2):
        factors[f"x{j}"] = "level " + pandas.qcut(factors[f"x{j}"], j + 2, labels=False).astype(str)
    yield Shape("3,000 × 24, half of them factors of 3 to 25 levels", factors)
    yield Shape(
        "700 × 12 and all pairs", table_of(simulate(700, 12, "weak", 7)), {"interactions": True}
    )
    weighted = table_of(simulate(20_000, 45, "weak", 7)).assign(w=random.gamma(2, size=20_000))
    yield Shape("20,000 × 45, weighted", weighted, {"weights": "w"})
    counts = random.poisson(0.02, size=(1200, 3000)).astype(float)
    yield Shape(
        "1,200 × 3,000, 2% filled", table_of(with_response(counts, "strong", random)), sparse=True
    )
    yield Shape("2,500 × 35, logistic", table_of(simulate_binary(2500, 35, "strong", 7)))
    yield Shape("600 × 70, AR(0.98)", table_of(simulate(600, 70, "strong", 7, 0.98)))
    yield Shape("150 × 2,500, pure noise", table_of(simulate(150, 2500, "no", 7)))
    yield Shape("300,000 × 40", table_of(simulate(300_000, 40, "weak", 7)))


def in_shell(bench: Bench, verb: str, options: dict[str, Any]) -> float:
    flags = [
        f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()
    ]
    return time_command(bench, verb, bench.file, "-y", "y", *flags)[0]


def in_python(shape: Shape, verb: str, options: dict[str, Any]) -> float:
    data: tuple[Any, Any] = (shape.table, "y")
    if shape.sparse:
        data = (scipy.sparse.csc_array(shape.table.iloc[:, :-1]), shape.table["y"].to_numpy())
    start = time.process_time()
    getattr(varsieve, verb)(*data, threads=1, **options)
    return time.process_time() - start


def shapes(bench: Bench) -> None:
    start_table("Seconds from the command line / Python / R", "Table", *CALLS)
    for shape in list_shapes():
        shape.table.to_csv(bench.file, index=False)
        calls = [(verb, options | shape.options) for verb, options in CALLS.values()]
        script = ("Rscript", "benchmarks/shapes.R", bench.file, json.dumps([shape.sparse, calls]))
        times = (
            (in_shell(bench, *call), in_python(shape, *call), float(in_r))
            for call, in_r in zip(calls, output_of(*script).split(), strict=True)
        )
        print_row(shape.label, *(" / ".join(f"{one:.2g}" for one in cell) for cell in times))


GROUPS = (shapes,)
