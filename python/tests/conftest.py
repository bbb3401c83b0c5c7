import os
import signal
import subprocess
import sys
import textwrap
import threading

import numpy as np
import pandas as pd
import pytest


def noise_for(x):
    """Errors at right angles to every column, so that none can fit them by chance."""
    design = np.column_stack([np.ones(len(x)), x])
    errors = np.random.default_rng(0).normal(size=len(x))
    return errors - design @ np.linalg.lstsq(design, errors, rcond=None)[0]


@pytest.fixture
def arrays():
    """Eight columns, of which the first and fourth matter."""
    x = np.random.default_rng(1).normal(size=(60, 8))
    return x, 1 + 2 * x[:, 0] - 1.5 * x[:, 3] + noise_for(x)


@pytest.fixture
def plots():
    """A field trial in which rain and soil matter."""
    soil = np.resize(["sand", "loam", "clay"], 90)
    rain, wind = np.random.default_rng(2).normal(size=(2, 90))
    x = np.column_stack([rain, wind, soil == "loam", soil == "sand"])
    crop = x @ [2, 0, 3, -2] + noise_for(x)
    return pd.DataFrame({"rain": rain, "wind": wind, "soil": soil, "crop": crop})


@pytest.fixture
def ctrl_c_soon():
    """Sends Ctrl-C in half a second, which it can only if the work has released the GIL."""
    # A shell's background jobs start with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()


@pytest.fixture
def cli():
    """Runs the command line that VARSIEVE_CLI names, and returns what it prints."""
    program = os.environ.get("VARSIEVE_CLI") or pytest.skip("VARSIEVE_CLI is not set")
    return lambda *words: subprocess.check_output([program, *words], encoding="utf-8")


@pytest.fixture
def fresh_python():
    """Runs a script in a new interpreter, and returns what it prints."""
    return lambda script: subprocess.check_output(
        [sys.executable, "-c", textwrap.dedent(script)], text=True, timeout=60
    )
