"""Runs varsieve and its peers, each in a process of its own."""

import json
import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.targets import Scorecard
from benchmarks.workloads import Array

#: A peer is stopped after this long, and its time is then a lower limit.
PEER_SECONDS = 40


@dataclass(frozen=True)
class Timing:
    cpu: float
    #: The RSS of the model found, or of each size from 1. Empty if the run was stopped.
    rss: list[float]
    elapsed: float = 0.0


def output_of(*command: str | Path, timeout: float | None = None) -> str:
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True, timeout=timeout
    ).stdout


def r_version_of(package: str) -> str | None:
    """Nothing if R or the package is not installed."""
    script = (
        f'if (nzchar(system.file(package = "{package}"))) cat(format(packageVersion("{package}")))'
    )
    try:
        return output_of("Rscript", "-e", script) or None
    except FileNotFoundError:
        return None


def python_version_of(package: str, python: str) -> str | None:
    """Nothing if that interpreter lacks the package."""
    script = (
        "from importlib.metadata import distributions\n"
        f"print(*{{found.version for found in distributions(name='{package}')}}, end='')"
    )
    return output_of(python, "-c", script) or None


def rss_of(result: dict[str, Any]) -> list[float]:
    return [model["rss"] for model in result["by_size"][1:]] or [result["rss"]]


class Bench:
    def __init__(self, build: Path, scratch: Path, peer_pythons: list[str]) -> None:
        self.program = build / "varsieve"
        self.timer = build / "benchmarks" / "varsieve_timer"
        self.archive = build / "core" / "libvarsieve.a"
        self.pythons = (sys.executable, *peer_pythons)
        self.scratch = scratch
        self.file = scratch / "data"
        self.rows = 0
        self.scorecard = Scorecard()

    def load(self, array: Array) -> None:
        array.T.tofile(self.file)
        self.rows = len(array)

    def time_verb(self, verb: str, **options: Any) -> Any:
        """What the timer prints."""
        arguments = json.dumps({"threads": 1, **options})
        return json.loads(output_of(self.timer, self.file, str(self.rows), verb, arguments))

    def library(self, **options: Any) -> Timing:
        timed = self.time_verb("select", **options)
        if options["method"] == "exact" and not timed["result"]["proved_best"]:
            raise RuntimeError("The search did not finish.")
        return Timing(timed["cpu"], rss_of(timed["result"]), timed["elapsed"])

    def command_line(self, *arguments: str | Path) -> Timing:
        """The quickest of a few whole runs of the program."""
        runs = []
        for _ in range(5):
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            start = time.perf_counter()
            printed = output_of(self.program, "select", *arguments, "--json")
            elapsed = time.perf_counter() - start
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
            runs.append(Timing(cpu, rss_of(json.loads(printed)), elapsed))
        return min(runs, key=lambda run: run.elapsed)

    def r_peer(self, job: str) -> Timing:
        command = ("Rscript", "benchmarks/peers.R", job, self.file, str(self.rows))
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        try:
            cpu, *rss = map(float, output_of(*command, timeout=PEER_SECONDS).split())
        except subprocess.TimeoutExpired:
            starting_r = 0.5
            spent = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
            return Timing(spent - starting_r, [])
        return Timing(cpu, rss)
