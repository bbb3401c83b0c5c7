"""design, screen and simulate on the command line, and across the front ends."""

import csv
import io
import json
import re
import shlex
import subprocess
import sys
import time

import pytest
import varsieve

STUDY = ["simulate", "--factors", 8, "--runs", 20, "--method", "lar", "--method", "group"]


def in_r(code, folder):
    """What `code` prints."""
    command = ["Rscript", "-e", f"library(varsieve); {code}"]
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def fill_in(sheet, response):
    runs = list(csv.DictReader(io.StringIO(sheet.read_text())))
    with sheet.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(runs[0]))
        writer.writeheader()
        writer.writerows(
            run | {"y": response(run) + place % 3 / 9} for place, run in enumerate(runs)
        )


def test_design_prints_only_the_sheet_to_standard_output(cli):
    done = cli("design", "--factor", "=cost=5,9", "--factor", "lid=off,on", "--runs", 8)
    header, *rows = done.stdout.splitlines()
    assert header == "'=cost,lid"
    assert "D-efficiency 100.0%" in done.stderr
    lines = [f"{row},{int(row[0]) + place / 100}" for place, row in enumerate(rows)]
    (cli.folder / "runs.csv").write_text("\n".join([f"{header},y", *lines]))
    assert cli.json("select", "runs.csv", "-y", "y", "--max-size", 1)["selected"] == ["=cost"]


def test_no_file_is_replaced(cli):
    (cli.folder / "stage1.csv").write_text("results\n")
    assert "exists already" in cli.refusal("design", "--factors", 3, "--save", "stage1.csv")
    assert "exists already" in cli.refusal("screen", ".", "--factors", 9, "--signs", "+")
    assert "not a file that varsieve saved" in cli.refusal(*STUDY, "--state", "stage1.csv")
    assert [path.read_text() for path in cli.folder.iterdir()] == ["results\n"]


def test_the_front_ends_make_the_same_design(cli):
    ours = cli.json("design", "--factors", 9, "--runs", 14, "--interaction", "x1:x2")
    assert varsieve.design(9, 14, interaction="x1:x2").to_dict() == ours
    code = 'cat(vs_design(factors = 9, runs = 14, interaction = "x1:x2", seed = 1)$csv)'
    assert in_r(code, cli.folder) == ours["csv"]


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0), (2, 0, 1)])
def test_each_front_end_continues_the_experiment_of_another(cli, order):
    factors = ["=é=0.1,0.3", "lid=-off,on", *(f"f{j}" for j in range(8))]
    (cli.folder / "factors.csv").write_text(
        "name,low,high,sign\n=é,0.1,0.3,+\nlid,-off,on,-\n"
        + "".join(f"{f},,,+\n" for f in factors[2:])
    )
    folder = cli.folder / "trial"
    in_shell = [
        lambda: cli.json("screen", "trial", "factors.csv"),
        lambda: cli.json("screen", "trial"),
        lambda: cli.json("screen", "trial", "--increment", 1)["active"],
    ]
    in_python = [
        lambda: varsieve.screen(folder, factor=factors, signs="+-++++++++"),
        lambda: varsieve.screen(folder),
        lambda: varsieve.screen(folder, increment=1).active,
    ]
    table = 'read.csv("factors.csv", encoding = "UTF-8")'
    through_r = [
        lambda: in_r(f'x <- vs_screen("trial", {table}, seed = 1)', cli.folder),
        lambda: in_r('x <- vs_screen("trial", seed = 1)', cli.folder),
        lambda: in_r(
            'writeLines(vs_screen("trial", increment = 1)$active, useBytes = TRUE)', cli.folder
        ).split(),
    ]
    steps = [(in_shell, in_python, through_r)[end][step] for step, end in enumerate(order)]
    for stage in (1, 2):
        steps[stage - 1]()
        fill_in(
            folder / f"stage{stage}.csv",
            lambda run: 90 * float(run["'=é"]) - 14 * (run["lid"] == "on"),
        )
    assert steps[2]() == ["=é", "lid"]


def test_parts_of_a_study_from_each_front_end_merge_exactly(cli):
    cli.json(*STUDY, "--replicates", 9, "--state", "a.json")
    study = {"factors": 8, "runs": 20, "method": ["lar", "group"]}
    varsieve.simulate(**study, first_replicate=10, replicates=9, state=cli.folder / "b.json")
    in_r(
        'x <- vs_simulate(factors = 8, runs = 20, method = c("lar", "group"), seed = 1, '
        'first_replicate = 19, replicates = 9, merge = "b.json", state = "c.json")',
        cli.folder,
    )
    merged = cli.json(*STUDY, "--replicates", 0, "--merge", "a.json", "--merge", "c.json")
    assert merged["results"] == cli.json(*STUDY, "--replicates", 27)["results"]
    assert merged["by_kind"] == varsieve.simulate(**study, replicates=27).to_dict()["by_kind"]


def test_a_killed_study_resumes(cli):
    study = [*STUDY[:-2], "--threads", 1]
    state = cli.folder / "study.json"
    command = [cli.path, *map(str, study), "--replicates", "1000000", "--state", state]
    with subprocess.Popen(command) as process:
        while not state.exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    count = json.loads(state.read_text())["tallies"][0]["replicates"][0]["last"]
    more = ["--replicates", 5, "--first-replicate", count + 1]
    assert cli.json(*study, *more, "--state", state)["results"][0]["replicates"] == count + 5


def test_summaries_fit_a_terminal(cli):
    method = "group known_signs=1 r2 increment=3 threshold=90 scad li_lin=true"
    names = [word for j in range(40) for word in ("--factor", f"temperature_{j}")]
    printed = cli(*STUDY, "--method", method, "--replicates", 5).stdout
    printed += cli("screen", "trial", *names, "--signs", "+").stdout
    assert "temperature_39" in printed
    assert max(map(len, printed.splitlines())) <= 80


def test_the_tutorial_runs_as_shown(cli, root):
    (cli.folder / "examples").symlink_to(root / "examples")
    page = (root / "docs/screening-tutorial.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```console\n(.*?)```", page, re.DOTALL)
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.MULTILINE)
    assert len(steps) > 5
    programs = {"varsieve": cli.path, "python": sys.executable}
    for line, shown in steps:
        name, *arguments = shlex.split(line)
        command = [programs.get(name, name), *arguments]
        done = subprocess.run(command, cwd=cli.folder, capture_output=True, text=True, check=True)
        assert done.stdout == shown, line
