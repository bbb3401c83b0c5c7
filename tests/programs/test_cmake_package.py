import re
import subprocess


def test_the_documented_program_builds_against_the_installed_package(root, build, tmp_path):
    page = (root / "docs" / "cpp.md").read_text()
    for language, name in (("cmake", "CMakeLists.txt"), ("cpp", "main.cpp")):
        (tmp_path / name).write_text(re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1])
    prefix = tmp_path / "installed"
    for command in (
        ["--install", build, "--prefix", prefix],
        ["-S", ".", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}"],
        ["--build", "build"],
    ):
        subprocess.run(["cmake", *command], check=True, cwd=tmp_path)
    printed = subprocess.check_output([tmp_path / "build" / "example"], text=True)
    assert printed == re.search(r"```text\n(.*?)```", page, re.DOTALL)[1]
    assert subprocess.check_output([prefix / "bin/varsieve", "--version"]).startswith(b"varsieve")
