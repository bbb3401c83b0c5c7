"""Usage, from the root: python -m benchmarks BUILD [GROUP ...]

Prints Markdown tables. Times are CPU seconds on one thread, unless a table says otherwise. Without
groups it runs all that measure speed, and writes their tables into the manual.
"""

import argparse
import contextlib
import importlib
import io
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import manual, path_timing
from benchmarks.machine import describe_setup
from benchmarks.timing import Bench

Group = Callable[[Bench], None]
MODULES = [
    importlib.import_module(f"benchmarks.{file.stem}")
    for file in sorted(Path(__file__).parent.glob("*_groups.py"))
]


def listed_as(kind: str) -> dict[str, Group]:
    return {group.__name__: group for module in MODULES for group in getattr(module, kind, ())}


#: A study is a seeded simulation of what a method finds. It runs only by name.
GROUPS, STUDIES = listed_as("GROUPS"), listed_as("STUDIES")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Time varsieve beside its peers.")
    parser.add_argument("build", type=Path)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS | STUDIES)}")
    parser.add_argument("--write", action="store_true", help="write the named groups' tables too")
    parser.add_argument(
        "--peer-python",
        action="append",
        default=[],
        help="another interpreter in which to look for peers, such as one with an older NumPy",
    )
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.groups) - set(GROUPS | STUDIES):
        parser.error(f"unknown group {unknown.pop()}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    writes = arguments.write or not arguments.groups

    def show(name: str, text: str) -> None:
        print(f"\n{text.strip()}", flush=True)
        if writes and name not in STUDIES:
            manual.write_block(name, text)

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.build, Path(scratch), arguments.peer_python)
        peers = path_timing.peer_versions(bench)
        for module in MODULES:
            peers |= getattr(module, "PEERS", {})
        show("setup", describe_setup(peers))
        for name in arguments.groups or GROUPS:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                (GROUPS | STUDIES)[name](bench)
            show(name, printed.getvalue())
        show("targets", bench.scorecard.table(manual.read_block("targets") if writes else ""))


main()
