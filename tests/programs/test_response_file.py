"""The command line's second table, of responses."""

import io

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def tables(cli):
    random = np.random.default_rng(4)
    x = pd.DataFrame(random.normal(size=(30, 5))).add_prefix("snp")
    y = pd.DataFrame(random.normal(size=(30, 3))).add_prefix("gene").add(3 * x.snp2, axis=0)
    write(cli, x=x, y=y)
    return x, y


def write(cli, **tables):
    for name, table in tables.items():
        table.to_csv(cli.folder / f"{name}.csv", index=False)


SELECT = ("select", "x.csv", "--response-file", "y.csv")


def test_a_response_file_is_as_good_as_named_columns(cli, tables):
    x, y = tables
    write(cli, both=x.join(y))
    result = cli.json(*SELECT, "--hgic-charge", 20, "--save", "model.json")
    named = ("-y", "gene0", "-y", "gene1", "-y", "gene2")
    assert result == cli.json("select", "both.csv", *named, "--hgic-charge", 20)
    assert result["selected"] == ["snp2"]
    assert cli.json(*SELECT, "-y", "gene1")["response"] == "gene1"
    predicted = pd.read_csv(io.StringIO(cli("predict", "model.json", "x.csv").stdout))
    assert ((y - predicted) ** 2).sum().sum() == pytest.approx(result["rss"])


def test_rows_must_pair_up(cli, tables):
    x, y = tables
    write(cli, y=y[1:])
    assert "x.csv has 30 rows, but y.csv has 29" in cli.refusal(*SELECT)
    labels = pd.DataFrame({"mouse": [f"m{i}" for i in range(30)]})
    write(cli, x=labels.join(x), y=labels.join(y))
    assert cli.json(*SELECT, "--ignore", "mouse")["response"] == list(y)
    write(cli, y=labels.join(y)[::-1])
    assert "put both files in one order" in cli.refusal(*SELECT)
    x.to_csv(cli.folder / "x.csv")
    y.to_csv(cli.folder / "y.csv")
    assert cli.json(*SELECT)["selected"] == ["snp2"]
    y[::-1].to_csv(cli.folder / "y.csv")
    assert "put both files in one order" in cli.refusal(*SELECT)


def test_an_empty_row_keeps_its_place(cli, tables):
    x, y = tables
    x.iloc[2] = y.iloc[20] = np.nan
    write(cli, x=x, y=y)
    assert cli.json(*SELECT)["rows_left_out"] == [3, 21]


@pytest.mark.usefixtures("tables")
def test_a_model_is_not_saved_over_the_responses(cli):
    assert "it is the input" in cli.refusal(*SELECT, "--save", "y.csv")


@pytest.mark.usefixtures("tables")
def test_assess_takes_a_response_file(cli):
    result = cli.json("assess", *SELECT[1:], "--folds", 3)
    assert result["response"] == ["gene0", "gene1", "gene2"]
    training = result["estimates"][0]
    assert training["value"] == pytest.approx(cli.json(*SELECT)["rss"] / 90)
