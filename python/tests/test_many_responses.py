import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
import varsieve


@pytest.fixture
def pair():
    """As many responses as rows, on which the first and fourth of eight columns act."""
    random = np.random.default_rng(3)
    x = random.normal(size=(30, 8))
    return x, x[:, [0, 3]] @ random.choice([-1, 1], (2, 30)) + random.normal(size=(30, 30))


def test_a_matrix_gets_least_squares_on_shared_terms(pair, tmp_path):
    x, y = pair
    result = varsieve.select(x, y)
    design = np.column_stack([np.ones(30), x[:, [0, 3]]])
    expected = np.linalg.lstsq(design, y, rcond=None)[0]
    assert result.selected == ["x1", "x4"]
    assert result.response == [f"y{j}" for j in range(1, 31)]
    assert result.coefficient_matrix == pytest.approx(expected)
    assert np.diag(np.linalg.inv(result.precision)) == pytest.approx((y - design @ expected).var(0))
    result.save(tmp_path / "model.json")
    assert varsieve.predict(tmp_path / "model.json", x) == pytest.approx(design @ expected)
    assert result.predict(x[:1]).shape == (1, 30)
    table = result.to_frame("coefficients").set_index(["response", "name"])
    assert table.value["y2", "x4"] == pytest.approx(expected[2, 1])
    assert "30 responses by HGIC2" in repr(result)
    assert max(map(len, repr(result).splitlines())) <= 80
    assert json.loads(json.dumps(result.to_dict()))["precision"] == result.precision.tolist()


def test_responses_may_be_names_or_any_table(pair):
    x, y = pair
    responses = pd.DataFrame(y).add_prefix("gene")
    table = pd.DataFrame(x).add_prefix("snp")
    whole = table.join(responses)
    columns = {name: responses[name].to_numpy() for name in responses}
    results = [
        varsieve.select(table, responses),
        varsieve.select(table, pl.DataFrame(columns)),
        varsieve.select(table, columns),
        varsieve.select(whole, list(responses)),
        varsieve.select(whole, responses.columns),
    ]
    assert results[0].selected == ["snp0", "snp3"]
    assert all(result.to_dict() == results[0].to_dict() for result in results)


def estimate(assessment, method, estimator):
    table = assessment.to_frame("estimates").set_index(["method", "loss", "estimator"])
    return table.value[method, "squared", estimator]


def test_assessment_averages_the_losses_of_the_responses(pair):
    x, y = pair
    errors = y[20:] - varsieve.select(x[:20], y[:20]).predict(x[20:])
    held_out = varsieve.assess(x[:20], y[:20], test=(x[20:], y[20:]))
    assert estimate(held_out, "auto", "holdout") == pytest.approx(np.mean(errors**2))
    left_out = varsieve.assess(x, y, resample="loo", criterion=["hgic1", "hgic2"])
    assert estimate(left_out, "intercept", "loo") == pytest.approx(y.var(0).mean() * (30 / 29) ** 2)
    assert "30 responses" in repr(left_out)
    drawn = varsieve.assess(x, y, resample="bootstrap", repeats=10)
    assert estimate(drawn, "auto", "632plus") < estimate(drawn, "intercept", "632plus")


def test_mistakes_are_named(pair):
    x, y = pair
    with pytest.raises(ValueError, match="30 rows, but the responses have 29"):
        varsieve.select(x, y[1:])
    with pytest.raises(ValueError, match="hgic2"):
        varsieve.select(x, y, criterion="bic")
    with pytest.raises(ValueError, match="several responses"):
        varsieve.path(x, y)
    table = pd.DataFrame(x).add_prefix("v")
    with pytest.raises(ValueError, match='"v0" is also a column'):
        varsieve.select(table, table[["v0", "v1"]])
