import resource


def capped(limit, value):
    return lambda: resource.setrlimit(limit, (value, value))


def test_a_limit_on_file_size_keeps_the_old_model_and_prints_the_result(cli, diabetes, tmp_path):
    (tmp_path / "model.json").write_text("old")
    cap = capped(resource.RLIMIT_FSIZE, 100)
    done = cli("select", diabetes, "-y", "y", "--save", "model.json", preexec_fn=cap)
    assert (done.returncode, "File too large" in done.stderr) == (1, True)
    assert done.stdout.startswith("Best model")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"model.json": "old"}


def test_threads_that_cannot_start_leave_their_work_to_the_others(cli, diabetes):
    arguments = ("select", diabetes, "-y", "y", "--criterion", "cv", "--threads", 8)
    # Each new thread asks for a stack as large as this limit, which no machine can give.
    done = cli(*arguments, preexec_fn=capped(resource.RLIMIT_STACK, 1 << 46))
    assert (done.returncode, done.stdout) == (0, cli(*arguments).stdout)
