"""Python and the command line agree."""

import json

import numpy as np
import pandas as pd
import pytest
import varsieve


@pytest.fixture
def frame(plots):
    sown = pd.Timestamp("2024-03-01") + pd.to_timedelta(np.arange(90) * 6, unit="h")
    return plots.assign(sown=sown, windy=plots.wind > 0).rename(columns={"rain": "降水量"})


@pytest.fixture
def csv(frame, tmp_path):
    frame.to_csv(tmp_path / "plots.csv", index=False)
    return tmp_path / "plots.csv"


def test_fields_and_summary(cli, frame, csv):
    words = ["select", csv, "-y", "crop", "--keep", "sown", "--all-sizes"]
    result = varsieve.select(frame, "crop", keep="sown", all_sizes=True)
    assert result.to_dict() == json.loads(cli(*words, "--json"))
    assert f"{result}\n" == cli(*words)


def test_each_predicts_from_the_others_model(cli, frame, csv, tmp_path):
    ours, theirs = tmp_path / "python.json", tmp_path / "shell.json"
    varsieve.select(frame, "crop", keep=["soil:sown", "windy"]).save(ours)
    cli("select", csv, "-y", "crop", "--keep", "soil:sown", "--keep", "windy", "--save", theirs)
    expected = json.loads(cli("predict", ours, csv, "--json"))["predictions"]
    assert varsieve.predict(theirs, frame) == pytest.approx(expected, rel=1e-12)
