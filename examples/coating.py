"""Stands in for the laboratory of the screening tutorial: python coating.py SHEET

Fills in the adhesion of each run, from a made-up process.
"""

import csv
import random
import sys
from pathlib import Path


def adhesion(run: dict[str, str], error: float) -> float:
    oven = (float(run["oven"]) - 180) / 20
    minutes = (float(run["minutes"]) - 20) / 10
    humidity = (float(run["humidity"]) - 50) / 20
    primer = 1 if run["primer"] == "epoxy" else -1
    return 60 + 8 * oven + 5 * primer - 4 * oven * minutes + 6 * primer * humidity + error


sheet = Path(sys.argv[1])
runs = list(csv.DictReader(sheet.read_text().splitlines()))
errors = random.Random(len(runs))
for run in runs:
    run["adhesion"] = f"{adhesion(run, errors.uniform(-2, 2)):.1f}"
with sheet.open("w", newline="") as file:
    writer = csv.DictWriter(file, list(runs[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(runs)
