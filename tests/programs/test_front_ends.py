"""The same problems through the command line, Python and R."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import varsieve

CASES = Path(__file__).parents[1] / "data" / "cases"


def write_mixed_table(path):
    random = np.random.default_rng(1)
    table = pd.DataFrame(
        {
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 90, 80), "D"),
            "urban": random.random(80) < 0.5,
            "soil": random.choice(["sand", "Sand", "clay", "loam"], 80),
            "size": random.lognormal(size=80).round(3),
            "w": random.integers(0, 4, 80),
        }
    )
    signal = table.urban * np.log(table["size"]) + (table.soil == "clay") + table.day.dt.month
    table.assign(y=(signal + random.normal(0, 0.3, 80)).round(3)).to_csv(path, index=False)
    return path


def flags(options):
    for name, value in options.items():
        flag = "-y" if name == "y" else "--" + name.replace("_", "-")
        for item in value if isinstance(value, list) else [value]:
            yield from [flag] if item is True else [flag, item]


def comparable(result, predictions):
    return {
        "fields": list(result),
        "selected": result["selected"],
        "coefficients": result["coefficients"],
        "rss": result["rss"],
        "rivals": [model["terms"] for model in result["top"]],
        "notes": [note["code"] for note in result["notes"]],
        "predictions": predictions,
    }


def nearly(summary):
    """The three read numbers from text by different code, so last digits may differ."""
    numbers = ("coefficients", "rss", "predictions")
    return summary | {name: pytest.approx(summary[name], rel=1e-11) for name in numbers}


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_all_front_ends_agree(cli, diabetes):
    mixed = write_mixed_table(cli.folder / "mixed.csv")
    problems = [
        (diabetes, {"interactions": True}),
        (diabetes, {"method": "stepwise", "alpha_in": [0.05, 0.2], "log": ["y"]}),
        (diabetes, {"squares": True, "heredity": "strong", "criterion": "aicc", "keep": ["age"]}),
        (mixed, {"weights": "w", "log": ["size"], "interactions": True, "all_sizes": True}),
        (CASES / "odd_names.csv", {"y": "yield (%)"}),
        *((CASES / f"{name}.csv", {}) for name in ("missing_rows", "duplicate_column", "wide")),
    ]
    for_r, expected = [], []
    for number, (table, options) in enumerate(problems):
        options.setdefault("y", "y")
        model = cli.folder / f"model{number}.json"
        result = cli.json("select", table, *flags(options), "--save", model)
        predictions = cli.json("predict", model, table)["predictions"]
        expected.append(nearly(comparable(result, predictions)))
        for_r.append({"table": str(table), "options": options, "model": str(model)})

        frame = pd.read_csv(table, keep_default_na=False, na_values=["", "NA"])
        predictions = [None if np.isnan(x) else x for x in varsieve.predict(model, frame)]
        assert comparable(varsieve.select(frame, **options).to_dict(), predictions) == expected[-1]

    (cli.folder / "problems.json").write_text(json.dumps(for_r))
    script = Path(__file__).with_name("front_ends.R")
    printed = subprocess.check_output(
        ["Rscript", script, cli.folder / "problems.json"], env={**os.environ, "LC_ALL": "C.UTF-8"}
    )
    assert json.loads(printed) == expected
