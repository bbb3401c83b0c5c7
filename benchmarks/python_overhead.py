"""Times `varsieve.select` against the C++ API, in one process and on the same memory.

The last column gives Python a row-major copy, NumPy's default, which the core reads with a stride.

Usage, from the root: python benchmarks/python_overhead.py BUILD/core/libvarsieve.a
"""

import argparse
import ctypes
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import varsieve

HEADERS = Path(__file__).parents[1] / "core/include"
SECONDS_PER_CASE = 4

CALLER = """
#include <varsieve/varsieve.hpp>

extern "C" void call_select(const double* x, const double* y, std::size_t rows,
                            std::size_t columns, const char* method, int max_size) {
  const auto data = varsieve::Dataset::from_arrays({x, rows * columns}, {y, rows});
  varsieve::select(data, {.method = method, .max_size = max_size, .threads = 1});
}
"""

#: Rows, columns, method and most terms.
CASES = [
    (50, 5, "auto", 5),
    (442, 10, "auto", 10),
    (500, 40, "exact", 40),
    (500_000, 50, "forward", 10),
    (200, 20_000, "forward", 10),
]


def compile_caller(archive: Path) -> Callable[..., None]:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(folder, "caller.cpp"), Path(folder, "caller.so")
        source.write_text(CALLER)
        flags = ["-std=c++20", "-O2", "-shared", "-fPIC", "-pthread", f"-I{HEADERS}"]
        subprocess.run(["c++", *flags, source, archive, "-o", library], check=True)
        call = ctypes.CDLL(str(library)).call_select
    call.argtypes = [ctypes.c_void_p] * 2 + [ctypes.c_size_t] * 2 + [ctypes.c_char_p, ctypes.c_int]
    return call


def median_seconds(*calls: Callable[[], object]) -> np.ndarray:
    """The calls take turns, so that a busy machine slows them alike."""
    rounds: list[np.ndarray] = []
    deadline = time.monotonic() + SECONDS_PER_CASE
    while len(rounds) < 5 or time.monotonic() < deadline:
        marks = [time.process_time()]
        for call in calls:
            call()
            marks.append(time.process_time())
        rounds.append(np.diff(marks))
    return np.median(rounds, axis=0)


def measure(caller: Callable[..., None], rows: int, columns: int, method: Any, size: int) -> str:
    random = np.random.default_rng(1)
    x = random.normal(size=(columns, rows)).T
    y = x[:, :3].sum(axis=1) + random.normal(size=rows)
    arguments = (x.ctypes.data, y.ctypes.data, rows, columns, method.encode(), size)
    by_rows = np.ascontiguousarray(x)
    cpp, python, strided = 1e6 * median_seconds(
        lambda: caller(*arguments),
        lambda: varsieve.select(x, y, method=method, max_size=size, threads=1),
        lambda: varsieve.select(by_rows, y, method=method, max_size=size, threads=1),
    )
    return (
        f"| {rows:,} | {columns:,} | {method} | {cpp:,.0f} | {python:,.0f} | {python - cpp:,.0f} "
        f"| {python / cpp:.2f} | {strided / cpp:.2f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Python against the C++ API.")
    parser.add_argument("archive", type=Path, help="a release build of libvarsieve.a")
    caller = compile_caller(parser.parse_args().archive)
    print("| Rows | Columns | Method | C++, µs | Python, µs | Added, µs | Ratio | If row-major |")
    print("|---:|---:|---|---:|---:|---:|---:|---:|")
    for case in CASES:
        print(measure(caller, *case), flush=True)


if __name__ == "__main__":
    main()
