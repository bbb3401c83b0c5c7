"""Ctrl-C ends each kind of job that would otherwise run for hours."""

import os
import pty
import signal
import subprocess

import numpy as np
import pytest

#: Those with a result so far show it, and exit with 0.
JOBS = {
    "select {table} -y x1 -y x2 --method exact --criterion aic": 0,
    "select {table} -y x1 --method anneal --starts 100000": 0,
    "select {table} -y x1 --method lasso --criterion cv --repeats 100000": 0,
    "infer {table} -y x1 --method exact --criterion aic": 1,
    "assess {table} -y x1 --method forward --repeats 100000": 0,
    "report {table} -y x1 --method exact --criterion aic": 0,
    "simulate --factors 20 --replicates 1000000": 0,
}


@pytest.mark.parametrize("job", JOBS)
def test_ctrl_c_ends_the_job(cli, job):
    table = np.random.default_rng(0).normal(size=(400, 190))
    np.savetxt(cli.folder / "hard.csv", table, delimiter=",", fmt="%.4f")
    command = [cli.path, *job.format(table="hard.csv --header no").split(), "--threads", "2"]
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        command, cwd=cli.folder, stdout=subprocess.PIPE, stderr=terminal
    ) as process:
        os.close(terminal)
        try:
            assert b"Ctrl-C stops" in os.read(screen, 1000)
            process.send_signal(signal.SIGINT)
            printed = process.communicate(timeout=60)[0]
        finally:
            process.kill()
    os.close(screen)
    assert (process.returncode, bool(printed)) == (JOBS[job], JOBS[job] == 0)
