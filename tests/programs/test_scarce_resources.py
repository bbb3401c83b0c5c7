import os
import resource
import signal
import subprocess

import pytest


def capped(limit, value):
    return lambda: resource.setrlimit(limit, (value, value))


def test_a_limit_on_file_size_keeps_the_old_model_and_prints_the_result(cli, diabetes, tmp_path):
    (tmp_path / "model.json").write_text("old")
    cap = capped(resource.RLIMIT_FSIZE, 100)
    done = cli("select", diabetes, "-y", "y", "--save", "model.json", preexec_fn=cap)
    assert (done.returncode, "File too large" in done.stderr) == (1, True)
    assert done.stdout.startswith("Best model")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"model.json": "old"}


@pytest.mark.parametrize("job", ["select --criterion cv", "infer", "report"])
def test_threads_that_cannot_start_leave_their_work_to_the_others(cli, diabetes, job):
    arguments = (*job.split(), diabetes, "-y", "y", "--threads", 8)
    # Each new thread asks for a stack as large as this limit, which no machine can give.
    done = cli(*arguments, preexec_fn=capped(resource.RLIMIT_STACK, 1 << 46))
    assert (done.returncode, done.stdout) == (0, cli(*arguments).stdout)


def test_an_endless_pipe_is_refused_before_memory_runs_out(cli):
    with subprocess.Popen(["yes", "a,y"], stdout=subprocess.PIPE) as source:
        cap = capped(resource.RLIMIT_AS, 200 << 20)
        done = cli("infer", "-", "-y", "y", stdin=source.stdout, preexec_fn=cap)
    assert (done.returncode, "GiB of text to hold" in done.stderr) == (2, True)


def test_frequency_weights_reach_the_limit_on_rows_and_no_further(cli):
    def arguments(first):
        rows = [f"{i * i % 7},{i},{first if i == 0 else 400_000_000}\n" for i in range(5)]
        (cli.folder / "counts.csv").write_text("y,a,w\n" + "".join(rows))
        return "select", "counts.csv", "-y", "y", "--weights", "w", "--frequency-weights"

    assert cli.json(*arguments(400_000_000))["selected"] == ["a"]
    assert "2000000001 rows; the limit is 2000000000" in cli.refusal(*arguments(400_000_001))


def test_a_closed_pipe_ends_the_run_silently_and_the_model_is_saved(cli, diabetes):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"capture_output": False, "stdout": writer, "stderr": subprocess.PIPE}
    done = cli("select", diabetes, "-y", "y", "--save", "model.json", **streams)
    os.close(writer)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, "")
    assert cli("predict", "model.json", diabetes).returncode == 0
