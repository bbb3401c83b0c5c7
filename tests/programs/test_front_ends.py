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
SEARCH_COUNTS = ("starts", "starts_at_best", "models_scored")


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
        prefix = "-" if name == "y" else "--no-" if value is False else "--"
        flag = prefix + name.replace("_", "-")
        for item in value if isinstance(value, list) else [value]:
            yield from [flag] if isinstance(item, bool) else [flag, item]


def comparable_selection(result, predictions):
    return {
        "fields": list(result),
        "selected": result["selected"],
        "coefficients": result["coefficients"],
        "penalized": result["penalized"],
        "tuning": {name: x for name, x in result["tuning"].items() if x is not None},
        "cv": [point["error"] for point in result["cv"]],
        "rss": result["rss"],
        "effort": [result[name] for name in SEARCH_COUNTS if result[name] is not None],
        "trace": [point["best"] for point in result["trace"]],
        "rivals": [model["terms"] for model in result["top"]],
        "notes": [note["code"] for note in result["notes"]],
        "predictions": predictions,
    }


def comparable_path(result):
    return {
        "fields": list(result),
        "columns": result["columns"],
        "grid": result.get("lambdas") or result["deltas"],
        "intercepts": result["intercepts"],
        "coefficients": [
            point.get(name, 0) for point in result["coefficients"] for name in result["columns"]
        ],
        "events": [event["term"] for event in result["events"]],
        "notes": [note["code"] for note in result["notes"]],
    }


def nearly(summary, *more):
    """The three read numbers from text by different code, so last digits may differ."""
    numbers = {"coefficients", "cv", "grid", "intercepts", "predictions", "rss", "trace", "tuning"}
    numbers.update(more)
    return summary | {name: pytest.approx(summary[name], rel=1e-8) for name in numbers & {*summary}}


def read_frame(table):
    return pd.read_csv(table, keep_default_na=False, na_values=["", "NA"])


def run_in_r(problems, folder):
    (folder / "problems.json").write_text(json.dumps(problems, default=str))
    script = Path(__file__).with_name("front_ends.R")
    printed = subprocess.check_output(
        ["Rscript", script, folder / "problems.json"], env={**os.environ, "LC_ALL": "C.UTF-8"}
    )
    return json.loads(printed)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_selections_agree(cli, diabetes):
    mixed = write_mixed_table(cli.folder / "mixed.csv")
    problems = [
        (diabetes, {"interactions": True}),
        (diabetes, {"method": "stepwise", "alpha_in": [0.05, 0.2], "log": ["y"]}),
        (diabetes, {"squares": True, "heredity": "strong", "criterion": "aicc", "keep": ["age"]}),
        (diabetes, {"method": "lasso", "criterion": "cv", "repeats": 2, "cv_rule": "1se"}),
        (diabetes, {"method": "dantzig", "permutations": 19}),
        (diabetes, {"method": "scad", "li_lin": True}),
        (diabetes, {"method": "tabu", "interactions": True, "starts": 3, "aspiration": False}),
        (mixed, {"weights": "w", "log": ["size"], "interactions": True, "all_sizes": True}),
        (mixed, {"weights": "w", "method": "mcp", "criterion": "cv", "coefficients": "refit"}),
        (CASES / "odd_names.csv", {"y": "yield (%)"}),
        *((CASES / f"{name}.csv", {}) for name in ("missing_rows", "duplicate_column", "wide")),
    ]
    for_r, expected = [], []
    for number, (table, given) in enumerate(problems):
        options = {"y": "y", "seed": 7} | given
        model = cli.folder / f"model{number}.json"
        result = cli.json("select", table, *flags(options), "--save", model)
        predictions = cli.json("predict", model, table)["predictions"]
        expected.append(nearly(comparable_selection(result, predictions)))
        for_r.append({"verb": "select", "table": table, "options": options, "model": model})

        frame = read_frame(table)
        result = varsieve.select(frame, **options).to_dict()
        predictions = [None if np.isnan(x) else x for x in varsieve.predict(model, frame)]
        assert comparable_selection(result, predictions) == expected[-1]
    assert run_in_r(for_r, cli.folder) == expected


def comparable_responses(result, predictions):
    return {
        "fields": list(result),
        "selected": result["selected"],
        "coefficients": np.ravel(list(result["coefficients"].values())).tolist(),
        "precision": np.ravel(result["precision"]).tolist(),
        "predictions": np.ravel(predictions).tolist(),
    }


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_selections_for_several_responses_agree(cli, diabetes):
    mixed = write_mixed_table(cli.folder / "mixed.csv")
    problems = [
        (diabetes, {"y": ["y", "bmi", "bp"], "log": ["y"]}),
        (mixed, {"y": ["size", "y"], "criterion": "aic", "keep": ["soil"], "weights": "w"}),
    ]
    for_r, expected = [], []
    for number, (table, options) in enumerate(problems):
        model = cli.folder / f"model{number}.json"
        result = cli.json("select", table, *flags(options), "--save", model)
        predictions = list(cli.json("predict", model, table)["predictions"].values())
        expected.append(nearly(comparable_responses(result, predictions), "precision"))
        for_r.append({"verb": "responses", "table": table, "options": options, "model": model})

        frame = read_frame(table)
        result = varsieve.select(frame, **options).to_dict()
        assert comparable_responses(result, varsieve.predict(model, frame).T) == expected[-1]
    assert run_in_r(for_r, cli.folder) == expected


def test_paths_agree(cli, diabetes):
    mixed = write_mixed_table(cli.folder / "mixed.csv")
    problems = [
        (diabetes, {"knots": True}),
        (diabetes, {"lambdas": [0.5, 20], "l1_ratio": 0.5, "standardize": False}),
        (diabetes, {"method": "scad", "penalty_factor": ["age=0", "bmi=inf"]}),
        (diabetes, {"method": "dantzig", "squares": True}),
        (mixed, {"weights": "w", "interactions": True, "grid_size": 20}),
        (CASES / "missing_rows.csv", {"method": "lar"}),
        (CASES / "wide.csv", {"max_size": 8}),
    ]
    for_r, expected = [], []
    for table, given in problems:
        options = {"y": "y", "seed": 7} | given
        expected.append(nearly(comparable_path(cli.json("path", table, *flags(options)))))
        for_r.append({"verb": "path", "table": table, "options": options})
        result = varsieve.path(read_frame(table), **options).to_dict()
        assert comparable_path(result) == expected[-1]
    assert run_in_r(for_r, cli.folder) == expected


def comparable_inference(result):
    return {
        "fields": list(result),
        "route": result["route"],
        "terms": [test["term"] for test in result["tests"]],
        "tests": [test[name] for name in ("p_value", "lower", "upper") for test in result["tests"]],
        "selection_rows": result["selection_rows"],
        "notes": [note["code"] for note in result["notes"]],
    }


def test_inferences_agree(cli, diabetes):
    mixed = write_mixed_table(cli.folder / "mixed.csv")
    problems = [
        (diabetes, {}),
        (diabetes, {"method": "lar", "steps": 4, "sigma": 54, "level": 0.9}),
        (diabetes, {"method": "lasso", "lambdas": [5], "condition": "path"}),
        (diabetes, {"method": "scad", "route": "randomize"}),
        (diabetes, {"y": "sex"}),
        (mixed, {"weights": "w", "method": "stepwise"}),
        (CASES / "wide.csv", {}),
    ]
    for_r, expected = [], []
    for table, given in problems:
        options = {"y": "y", "seed": 7} | given
        result = comparable_inference(cli.json("infer", table, *flags(options)))
        expected.append(result | {"tests": pytest.approx(result["tests"])})
        for_r.append({"verb": "infer", "table": table, "options": options})
        result = varsieve.infer(read_frame(table), **options).to_dict()
        assert comparable_inference(result) == expected[-1]
    assert run_in_r(for_r, cli.folder) == expected
