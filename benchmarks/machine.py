"""What the times were measured on."""

import os
import platform
import re
from pathlib import Path

from threadpoolctl import threadpool_info

from benchmarks.tables import format_row
from benchmarks.timing import output_of


def describe_setup(peers: dict[str, str | None]) -> str:
    processor = Path("/proc/cpuinfo").read_text()
    model = re.findall(r"model name\s*: (.*)", processor) or [platform.machine()]
    vectors = " with AVX-512" if "avx512f" in processor else ""
    kernels = {pool["architecture"] for pool in threadpool_info() if "architecture" in pool}
    facts = {
        "Processor": f"{model[0]}, {os.cpu_count()} cores{vectors}",
        "System": platform.freedesktop_os_release()["PRETTY_NAME"],
        "Compiler": output_of("c++", "--version").splitlines()[0],
        "NumPy's OpenBLAS kernels": ", ".join(sorted(kernels)),
        "Peers": ", ".join(f"{name} {version}" for name, version in peers.items() if version),
        "Not installed": ", ".join(name for name, version in peers.items() if not version),
    }
    rows = [("", ""), ("---", "---"), *((name, fact) for name, fact in facts.items() if fact)]
    return "\n".join(format_row(*row) for row in rows)
