"""Runs varsieve and its peers along a path, each in a process of its own."""

import resource
import subprocess
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from benchmarks.timing import Bench, python_version_of, r_version_of
from benchmarks.workloads import Array

#: A peer is stopped so long after its warm-up, and its time is then a lower limit.
PEER_SECONDS = 30
R_PEERS = ("glmnet", "picasso", "ncvreg", "PRIMAL")
PYTHON_PEERS = ("numpy", "scipy", "scikit-learn", "adelie", "skglm", "celer")


@dataclass(frozen=True)
class Peer:
    package: str
    #: A job of path_peers.R or path_peers.py.
    job: str
    remark: str = ""

    def __str__(self) -> str:
        return f"{self.package}, {self.remark}" if self.remark else self.package


@dataclass(frozen=True)
class TimedPath:
    cpu: float
    #: The points that were fitted. Some peers end before the grid does.
    grid: Array = field(default_factory=lambda: np.empty(0))
    #: One column for each point.
    coefficients: Array = field(default_factory=lambda: np.empty((0, 0)))
    stopped: bool = False
    #: Peak memory beyond the input, where it is known.
    extra_bytes: float | None = None


@dataclass(frozen=True)
class Installation:
    version: str
    command: tuple[str, ...]


@cache
def find_peer(package: str, pythons: tuple[str, ...]) -> Installation | None:
    if package in R_PEERS:
        version = r_version_of(package)
        return Installation(version, ("Rscript", "benchmarks/path_peers.R")) if version else None
    for python in pythons:
        if version := python_version_of(package, python):
            return Installation(version, (python, "-m", "benchmarks.path_peers"))
    return None


def peer_versions(bench: Bench) -> dict[str, str | None]:
    found = {name: find_peer(name, bench.pythons) for name in (*R_PEERS, *PYTHON_PEERS)}
    return {name: peer.version if peer else None for name, peer in found.items()}


def coefficient_matrix(records: list[dict[str, float]], columns: int) -> Array:
    matrix = np.zeros((columns, len(records)))
    for point, record in enumerate(records):
        for name, value in record.items():
            if name != "(Intercept)":
                matrix[int(name.removeprefix("x")) - 1, point] = value
    return matrix


def own_path(bench: Bench, **options: Any) -> TimedPath:
    timed = bench.time_verb("path", **options)
    result = timed["result"]
    if not result["converged"]:
        raise RuntimeError("The path did not converge.")
    grid = np.array(result["deltas" if options["method"] == "dantzig" else "lambdas"])
    coefficients = coefficient_matrix(result["coefficients"], len(result["columns"]))
    return TimedPath(timed["cpu"], grid, coefficients, extra_bytes=timed["extra_bytes"])


def own_cross_validation(bench: Bench, lambdas: Array) -> TimedPath:
    """Its only point is the chosen one."""
    timed = bench.time_verb("select", method="lasso", criterion="cv", lambdas=lambdas.tolist())
    result = timed["result"]
    coefficients = coefficient_matrix([result["coefficients"]], result["candidates"])
    return TimedPath(timed["cpu"], np.array([result["tuning"]["lambda"]]), coefficients)


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def peer_path(bench: Bench, peer: Peer, grid: Array) -> TimedPath | None:
    """Nothing if the peer is not installed."""
    installation = find_peer(peer.package, bench.pythons)
    if not installation:
        return None
    grid_file, answer_file = bench.scratch / "grid", bench.scratch / "answer"
    grid.tofile(grid_file)
    arguments = (peer.job, bench.file, bench.rows, grid_file, answer_file)
    command = [*installation.command, *map(str, arguments)]
    before = cpu_of_children()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        warm_up = process.stdout.readline()
        try:
            process.communicate(timeout=PEER_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
            return TimedPath(cpu_of_children() - before - float(warm_up), stopped=True)
    if process.returncode:
        raise RuntimeError(f"{peer} failed.")
    answer = np.fromfile(answer_file)
    cpu, points = float(answer[0]), int(answer[1])
    if not points:
        return TimedPath(cpu)
    return TimedPath(cpu, answer[2 : 2 + points], answer[2 + points :].reshape(points, -1).T)
