import json
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs Debian's tools")


@pytest.fixture(scope="module")
def package(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    subprocess.run(["cpack", "--config", build / "CPackConfig.cmake", "-B", folder], check=True)
    return next(folder.glob("varsieve_*.deb"))


@pytest.fixture(scope="module")
def usr(package):
    subprocess.run(["dpkg-deb", "--extract", package, package.parent / "root"], check=True)
    return package.parent / "root" / "usr"


def test_it_names_its_libraries_and_does_the_main_job(package, usr, diabetes):
    assert b"libutf8proc" in subprocess.check_output(["dpkg-deb", "--field", package, "Depends"])
    printed = subprocess.check_output([usr / "bin/varsieve", "select", diabetes, "-yy", "--json"])
    assert json.loads(printed)["selected"] == ["sex", "bmi", "bp", "s3", "s5"]


def test_the_man_page_and_zsh_completion_have_every_option(usr):
    page = (usr / "share/man/man1/varsieve.1").read_text().replace("\\-", "-")
    completion = (usr / "share/zsh/vendor-completions/_varsieve").read_text()
    verbs = json.loads(subprocess.check_output([usr / "bin/varsieve", "--schema"]))
    for verb in filter(lambda verb: verb["shell_options"], verbs):
        assert f"varsieve {verb['name']} " in page
        for option in verb["options"] + verb["shell_options"]:
            flag = "-" + option["name"].replace("_", "-")
            assert flag in page
            assert flag + "[" in completion


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("sel", ["select"]),
        ("select cars.csv --max-s", ["--max-size"]),
        ("select --heredity ", ["none", "weak", "strong"]),
        ("path --method l", ["lar", "lasso"]),
        ("path --no-s", ["--no-standardize"]),
        ("select --top ", []),
    ],
)
def test_bash_completes(usr, line, offered):
    script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _varsieve varsieve "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
    completion = usr / "share/bash-completion/completions/varsieve"
    command = ["bash", "-c", script, "bash", completion, "varsieve", *line.split(" ")]
    assert subprocess.check_output(command, text=True).split() == offered
