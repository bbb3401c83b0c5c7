"""Usage, from the root: python -m benchmarks BUILD [GROUP ...]

Prints Markdown tables. Times are CPU seconds on one thread, unless a table says otherwise.
"""

import argparse
import importlib
import tempfile
from pathlib import Path

from benchmarks import path_timing
from benchmarks.timing import Bench


def main() -> None:
    files = sorted(Path(__file__).parent.glob("*_groups.py"))
    modules = [importlib.import_module(f"benchmarks.{file.stem}") for file in files]
    groups = {group.__name__: group for module in modules for group in module.GROUPS}
    parser = argparse.ArgumentParser(description="Time varsieve beside its peers.")
    parser.add_argument("build", type=Path)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(groups)}; all by default")
    parser.add_argument(
        "--peer-python",
        action="append",
        default=[],
        help="another interpreter in which to look for peers, such as one with an older NumPy",
    )
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.groups) - set(groups):
        parser.error(f"unknown group {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.build, Path(scratch), arguments.peer_python)
        peers = path_timing.peer_versions(bench)
        for module in modules:
            peers |= getattr(module, "PEERS", {})
        listed = (f"{name} {version or 'not installed'}" for name, version in peers.items())
        print("Peers:", ", ".join(listed))
        for name in arguments.groups or groups:
            groups[name](bench)
        bench.scorecard.print()


main()
