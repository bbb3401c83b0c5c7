import gzip
import json
import os
import pty
import re
import signal
import subprocess

import numpy as np
import pytest


def test_the_example_matches_least_squares(cli, diabetes):
    result = cli.json("select", diabetes, "-y", "y", "--interactions")
    assert result["selected"] == ["sex", "bmi", "bp", "s3", "s5", "age:sex", "bmi:bp"]
    assert result["proved_best"]
    age, sex, bmi, bp, _, _, s3, _, s5, _, y = np.loadtxt(diabetes, delimiter=",", skiprows=1).T
    products = (age - age.mean()) * (2 * sex - 3), (bmi - bmi.mean()) * (bp - bp.mean())
    x = np.column_stack([np.ones(442), sex, bmi, bp, s3, s5, *products])
    coefficients, (rss,), *_ = np.linalg.lstsq(x, y, rcond=None)
    assert list(result["coefficients"].values()) == pytest.approx(coefficients, rel=1e-10)
    assert result["criterion"]["value"] == pytest.approx(442 * np.log(rss / 442) + 8 * np.log(442))


def test_a_saved_precision_matrix_inverts_the_correlations(cli, diabetes):
    cli(
        "graphical_lasso", diabetes, "--matrix", "correlation", "--penalty", 1e-7, "--save", "k.csv"
    )
    table, saved = (
        np.loadtxt(file, delimiter=",", skiprows=1) for file in (diabetes, cli.folder / "k.csv")
    )
    assert saved @ np.corrcoef(table.T) == pytest.approx(np.eye(11), abs=1e-3)


def test_json_spells_out_infinity_and_null(cli, root):
    table = root / "tests/data/cases/perfect_fit.csv"
    result = cli.json("select", table, "-y", "y", "--method", "forward")
    assert (result["criterion"]["value"], result["bound"]) == ("-Inf", None)


def test_repeated_options_and_grids(cli, root):
    table = root / "tests/data/cases/odd_names.csv"
    options = ["--keep", "temp, °C", "--keep=x:y", "--method", "forward", "--alpha-in", ".01,.2"]
    result = cli.json("select", *options, table, "-y", "yield (%)")
    assert result["kept"] == ["temp, °C", "x:y"]
    assert result["tuning"]["alpha_in"] in (0.01, 0.2)


def test_reads_gzip_from_standard_input(cli, diabetes):
    piped = cli("select", "-", "-y", "y", input=gzip.compress(diabetes.read_bytes()), text=False)
    assert piped.stdout.decode() == cli("select", diabetes, "-y", "y").stdout


def test_notes_of_the_reader_reach_the_result(cli, diabetes):
    (cli.folder / "titled.csv").write_text("Diabetes study\n\n" + diabetes.read_text())
    assert len(cli.json("select", "titled.csv", "-y", "y")["notes"]) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-y bmj", 'no column "bmj" to use as the response. Did you mean "bmi"?'),
        ("-y y --max-sise 3", 'Did you mean "--max-size"?'),
        ("-y y --method foward", 'Did you mean "forward"?'),
        ("-y y --top many", '--top: expected a whole number, but found "many"'),
        ("-y y --max-size -1", "--max-size must be a number of 0 or more, not -1"),
        ("-y y --time-limit nan", "--time-limit must be a number"),
        ("-y y --keep age sex", "repeat it"),
        ("-y y --top", "--top"),
        ("", "Name the response"),
    ],
)
def test_bad_usage(cli, diabetes, arguments, message):
    assert message in cli.refusal("select", diabetes, *arguments.split())


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("", "empty"),
        ("y,a\n1,2\n3,4\n5\n6,7\n", "line 4"),
        ("y,a\n1,2\n3,12 mg\n5,1\n6,7\n", 'line 3, column "a"'),
    ],
)
def test_bad_files(cli, contents, message):
    (cli.folder / "bad.csv").write_text(contents)
    assert message in cli.refusal("select", "bad.csv", "-y", "y")


def test_verbs_and_help(cli):
    assert 'Did you mean "select"?' in cli.refusal("selct")
    assert re.fullmatch(r"varsieve \d+\.\d+\.\d+\n", cli("--version").stdout)
    for verb in json.loads(cli("--schema").stdout):
        if not verb["shell_options"]:
            continue
        assert verb["name"] in cli("--help").stdout
        text = cli(verb["name"], "--help").stdout
        assert "Examples" in text
        assert all(option["name"].replace("_", "-") in text for option in verb["options"])


def test_saves_and_predicts_by_name(cli):
    (cli.folder / "old.csv").write_text("y,x,zip\n3,1,007\n5,2,007\n17,3,010\n19,4,010\n11,5,007\n")
    (cli.folder / "new.csv").write_text("zip,x\n010,0\n,\n999,0\n7,1\n")
    cli.json("select", "old.csv", "-y", "y", "--categorical", "zip", "--save", "model.json")
    done = cli("predict", "model.json", "new.csv")
    header, *cells = done.stdout.split()
    assert (header, cells.pop(1)) == ("prediction", "NA")
    assert list(map(float, cells)) == pytest.approx([11, 5, 3])
    assert "has not seen, in 1 row" in done.stderr
    assert cli.json("predict", "model.json", "new.csv")["predictions"][1] is None
    assert "must be one that varsieve select" in cli.refusal("predict", "new.csv", "model.json")


def test_never_overwrites_the_input(cli, diabetes):
    table = cli.folder / "table.csv"
    table.write_bytes(diabetes.read_bytes())
    (cli.folder / "link.json").symlink_to(table)
    for target in ("./table.csv", "link.json"):
        assert "it is the input" in cli.refusal("select", table, "-y", "y", "--save", target)
    with table.open() as stream:
        assert cli("select", "-", "-y", "y", "--save", table, stdin=stream).returncode == 2
    assert table.read_bytes() == diabetes.read_bytes()


def test_a_full_disk_is_an_error(cli, diabetes):
    with open("/dev/full", "w") as full:
        done = cli("select", diabetes, "-y", "y", capture_output=False, stdout=full)
    assert done.returncode == 1


def test_a_terminal_shows_progress_and_ctrl_c_gives_the_best_so_far(cli):
    table = np.random.default_rng(0).normal(size=(400, 190))
    np.savetxt(cli.folder / "hard.csv", table, delimiter=",")
    arguments = [
        "select",
        "hard.csv",
        "--header",
        "no",
        "-y",
        "x1",
        "--method",
        "exact",
        "--criterion",
        "aic",
        "--json",
    ]
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [cli.path, *arguments], cwd=cli.folder, stdout=subprocess.PIPE, stderr=terminal
    ) as process:
        os.close(terminal)
        shown = os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
    os.close(screen)
    assert b"best so far" in shown
    assert process.returncode == 0
    assert not result["proved_best"]
    assert result["bound"] < result["criterion"]["value"]
