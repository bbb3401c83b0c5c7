"""Fails if a layer of the core includes one that comes after it. Run from the root."""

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
sys.exit("\n".join(faults) or None)
