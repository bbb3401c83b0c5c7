"""Runs the examples of the manual. Those of python.md, r.md and cpp.md have tests of their own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
#: These build or install, which ./dev and the tests of the packages do.
INSTALLING = ("./dev test", "./dev lint", "./dev deb", "cmake", "pip", "R CMD", "sudo", "sbatch")
#: The studies on the pages take minutes, so they stop early here.
WRAPPER = """#!/bin/sh
[ "$1" = simulate ] && set -- "$@" --time-limit 0.2
exec "{}" "$@"
"""


def examples(page, language):
    """Each block, with the output that is shown right after it, if any."""
    pattern = rf"^```{language}\n((?:(?!```).*\n)*)```\n(?:\n```text\n((?:(?!```).*\n)*)```)?"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE)


def pages_with(language, but=""):
    found = [page for page in PAGES if examples(page, language) and page.name != but]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pytest.fixture
def run(cli):
    (cli.folder / "examples").symlink_to(ROOT / "examples")
    (cli.folder / "varsieve").write_text(WRAPPER.format(cli.path))
    (cli.folder / "varsieve").chmod(0o755)
    environment = os.environ | {"PATH": f"{cli.folder}{os.pathsep}{os.environ['PATH']}"}

    def run(*command):
        done = subprocess.run(
            command, cwd=cli.folder, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pages_with("sh")
def test_commands(run, page):
    for block, shown in examples(page, "sh"):
        lines = [line for line in block.splitlines() if not line.startswith(INSTALLING)]
        printed = run(
            "bash", "-e", "-o", "pipefail", "-c", "\n".join(lines).replace("./dev run", "varsieve")
        )
        assert not shown or printed == shown


@pages_with("python", but="python.md")
def test_python(run, page):
    script = joined(page, "python")
    run(sys.executable, "-W", "error::DeprecationWarning:__main__", "-c", script)


@pages_with("r", but="r.md")
def test_r(run, page):
    run("Rscript", "-e", joined(page, "r"))


def joined(page, language):
    return "".join(block for block, _ in examples(page, language))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(
        r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings
            ]
