"""Fails if a layer of the core includes one that comes after it, or if two of its headers define
types of one name, which the linker would silently mix up. Run from the root."""

import re
import sys
from pathlib import Path

LAYERS = [
    "base",
    "numeric",
    "data",
    "summary",
    "model",
    "linear",
    "predictors",
    "logistic",
    "methods",
    "tuning",
    "graphical",
    "multivariate",
    "selection",
    "inference",
    "assessment",
    "focus",
    "overview",
    "experiments",
    "report",
    "api",
]

faults = []
for path in sorted(Path("core/src").rglob("*.[ch]pp")):
    allowed = ["varsieve", *LAYERS[: LAYERS.index(path.parts[2]) + 1]]
    for folder in re.findall(r'^#include "(\w+)/', path.read_text(encoding="utf-8"), re.MULTILINE):
        if folder not in allowed:
            faults.append(f"{path} includes from {folder}/, which is not below it.")
homes: dict[tuple[str, ...], Path] = {}
for path in sorted(Path("core").rglob("*.hpp")):
    text = path.read_text(encoding="utf-8")
    space = re.findall(r"^namespace ([\w:]+)", text, re.MULTILINE)
    for name in re.findall(r"^(?:struct|class|enum class) (\w+)[^;\n]*\{", text, re.MULTILINE):
        if homes.setdefault((*space, name), path) != path:
            faults.append(f"{path} and {homes[(*space, name)]} both define {name}.")
sys.exit("\n".join(faults) or None)
