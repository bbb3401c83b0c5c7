"""Usage, from the root: python -m tools.generate PROGRAM [--check]"""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

from tools.generate import targets
from tools.generate.schema import read_schema


def main() -> None:
    parser = argparse.ArgumentParser(description="Regenerate the files that list options.")
    parser.add_argument("program", type=Path, help="a built varsieve command line")
    parser.add_argument("--check", action="store_true", help="fail if any file is out of date")
    arguments = parser.parse_args()

    verbs = read_schema(arguments.program)
    for module in pkgutil.iter_modules(targets.__path__, f"{targets.__name__}."):
        for name, text in importlib.import_module(module.name).files(verbs).items():
            path = Path(name)
            if not arguments.check:
                path.write_text(text, encoding="utf-8")
            elif path.read_text(encoding="utf-8") != text:
                sys.exit(f"{path} is out of date. Run ./dev generate.")


main()
