"""The pages that --html writes, in a browser, and beside those of Python and R."""

import os
import re
import shutil
import subprocess

import pandas as pd
import pytest
import varsieve
from playwright.sync_api import sync_playwright

HOSTILE = [
    "<script>document.title='run'</script>",
    '"><img src="http://127.0.0.1:9/x" onerror="document.title=\'run\'">',
    "</svg></text></title><style>*{display:none}</style>",
    "収縮期血圧の三回の測定の平均値、単位はミリメートル水銀柱",
]


@pytest.fixture
def commands(cli, diabetes):
    """One for each verb."""
    table = pd.read_csv(diabetes).rename(
        columns=dict(zip(["bmi", "bp", "s5", "s3"], HOSTILE, strict=True))
    )
    table.to_csv(cli.folder / "table.csv", index=False)
    pd.DataFrame({"name": HOSTILE, "low": 0, "high": 1}).to_csv(
        cli.folder / "factors.csv", index=False
    )
    fit = ["table.csv", "-y", "y"]
    return [
        ["report", *fit],
        ["select", *fit, "--method", "lasso", "--criterion", "cv", "--save", "model.json"],
        ["predict", "model.json", "table.csv"],
        ["path", *fit, "--interactions"],
        ["infer", *fit],
        ["assess", *fit, "--resample", "bootstrap", "--method", "exact", "--method", "lasso"],
        ["focus", *fit, "--coefficient", HOSTILE[0]],
        ["design", "factors.csv", "--runs", "8"],
        ["screen", "trial", "--factors", "10", "--signs", "+"],
        ["simulate", "--factors", "6", "--replicates", "5", "--method", "forward"],
        ["graphical_lasso", "table.csv", "--matrix", "correlation"],
    ]


def test_every_page_opens_with_no_error_and_no_request(cli, commands):
    verbs = re.findall(r"^  ([a-z_]+)  ", cli("--help").stdout, re.MULTILINE)
    assert sorted(verbs) == sorted(command[0] for command in commands)
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 700}, color_scheme="dark")
        events = []
        for kind in ("console", "pageerror", "dialog"):
            page.on(kind, lambda event: events.append(event))
        page.on("request", lambda request: events.append(request.url))
        for command in commands:
            file = cli.folder / f"{command[0]}.html"
            assert cli(*command, "--html", file.name).returncode == 0
            page.goto(file.as_uri())
            assert events == [file.as_uri()]
            events.clear()
            assert page.locator("script, img, body style").count() == 0
            assert page.title() == page.inner_text("h1")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, command[0]
            assert page.locator("figure").count() > 0 or command[0] == "screen"
            assert page.inner_text("footer pre").startswith(f"varsieve {command[0]} ")
        browser.close()


def test_the_command_on_a_page_makes_the_same_page(cli, diabetes):
    shutil.copy(diabetes, cli.folder / "it's a table.csv")
    cli("report", "it's a table.csv", "-y", "y", "--seed", 5, "--html", "page.html")
    page = (cli.folder / "page.html").read_text()
    assert "with seed 5" in page
    (cli.folder / "page.html").unlink()
    path = f"{cli.path.parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        re.search("<pre>(.*)</pre>", page)[1],
        shell=True,
        cwd=cli.folder,
        env={"PATH": path},
        check=True,
    )
    assert (cli.folder / "page.html").read_text() == page


def test_a_page_replaces_only_a_page(cli, diabetes):
    shutil.copy(diabetes, cli.folder / "other.csv")
    assert "is not a page" in cli.refusal("select", diabetes, "-y", "y", "--html", "other.csv")
    assert "another use" in cli.refusal("select", diabetes, "-y", "y", "--html", "a", "--save", "a")
    assert "folder does not exist" in cli.refusal("select", diabetes, "-y", "y", "--html", "no/a")
    assert (cli.folder / "other.csv").read_bytes() == diabetes.read_bytes()


def test_python_and_r_write_the_same_page(cli, diabetes):
    problems = {
        "report": {"y": "sex"},
        "path": {},
        "assess": {"y": "sex", "method": ["forward", "lasso"], "resample": "holdout"},
        "infer": {},
        "focus": {"coefficient": "bmi"},
        "select": {"y": ["y", "s1", "s2"]},
    }
    script = ["library(varsieve)", f"table <- read.csv('{diabetes}')"]
    for verb, given in problems.items():
        options = {"y": "y"} | given
        listed = {
            name: [value] if isinstance(value, str) else value for name, value in options.items()
        }
        flags = [
            word
            for name, values in listed.items()
            for one in values
            for word in ("-y" if name == "y" else f"--{name}", one)
        ]
        cli(verb, diabetes, *flags, "--html", f"{verb}.html")
        getattr(varsieve, verb)(pd.read_csv(diabetes), **options).to_html(
            cli.folder / f"{verb}.py.html"
        )
        arguments = ", ".join(f"{name} = c({str(values)[1:-1]})" for name, values in listed.items())
        script.append(f"vs_html(vs_{verb}(table, {arguments}, seed = 1), '{verb}.r.html')")
    subprocess.run(["Rscript", "-e", ";".join(script)], cwd=cli.folder, check=True)
    for verb in problems:
        pages = [
            (cli.folder / f"{verb}{kind}.html").read_text().split("<pre>")
            for kind in ("", ".py", ".r")
        ]
        assert pages[0][0] == pages[1][0] == pages[2][0]
        assert pages[1][1].startswith(f"varsieve.{verb}(data, y=")
        assert pages[2][1].startswith(f"vs_{verb}(table, y = c(")
