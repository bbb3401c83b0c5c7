import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Program:
    """The built command line, run in a folder of its own."""

    def __init__(self, build, folder):
        self.path = build / "varsieve"
        self.folder = folder

    def __call__(self, *arguments, **keywords):
        keywords = {"capture_output": True, "text": True, "cwd": self.folder, **keywords}
        return subprocess.run([self.path, *map(str, arguments)], **keywords)

    def json(self, *arguments):
        done = self(*arguments, "--json")
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    def refusal(self, *arguments):
        done = self(*arguments)
        assert (done.returncode, done.stdout) == (2, "")
        return done.stderr


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("VARSIEVE_BUILD", ROOT / "build" / "release")).resolve()


@pytest.fixture
def cli(build, tmp_path):
    return Program(build, tmp_path)


@pytest.fixture(scope="session")
def diabetes():
    return ROOT / "examples" / "diabetes.csv"
