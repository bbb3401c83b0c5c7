"""Results against brute force, and the ways to name a response, weights and options."""

import inspect
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import varsieve


def brute_force(x, y, weights):
    """The best subset by BIC: its BIC, terms and coefficients."""
    rows, root = np.count_nonzero(weights), np.sqrt(weights)
    fits = []
    for size in range(x.shape[1] + 1):
        for subset in combinations(range(x.shape[1]), size):
            design = np.column_stack([np.ones(len(y)), x[:, subset]]) * root[:, None]
            coefficients, (rss,), *_ = np.linalg.lstsq(design, y * root, rcond=None)
            bic = rows * np.log(rss / rows) + (size + 1) * np.log(rows)
            fits.append((bic, [f"x{j + 1}" for j in subset], coefficients))
    return min(fits)


@pytest.mark.parametrize("weights", [None, np.arange(60) % 4])
def test_matches_brute_force(arrays, weights):
    x, y = arrays
    bic, terms, coefficients = brute_force(x, y, np.ones(60) if weights is None else weights)
    result = varsieve.select(x, y, weights=weights, criterion="bic")
    assert result.selected == terms
    assert result.proved_best is True
    assert result.criterion == {"name": "bic", "value": pytest.approx(bic)}
    assert list(result.coefficients.values()) == pytest.approx(coefficients)
    used = x[:, [int(term[1:]) - 1 for term in terms]]
    assert result.predict(x) == pytest.approx(coefficients[0] + used @ coefficients[1:])


def test_response_and_weights_by_name_or_by_value(plots):
    weights = np.linspace(1, 3, len(plots))
    expected = varsieve.select(plots.assign(w=weights), y="crop", weights="w").to_dict()
    x = plots.drop(columns="crop")
    assert varsieve.select(x, plots["crop"], weights=weights).to_dict() == expected
    assert varsieve.select(plots, ["crop"], weights=list(weights)).to_dict() == expected
    for y in plots[["crop"]], plots["crop"].to_numpy(), [str(crop) for crop in plots["crop"]]:
        assert varsieve.select(x, y, weights=pd.Series(weights)).rss == expected["rss"]


def test_unnamed_response_does_not_displace_a_column_named_y(arrays):
    x, y = arrays
    result = varsieve.select({"y": x[:, 0], "weights": x[:, 3]}, y, weights=np.ones(60))
    assert result.selected == ["y", "weights"]


def test_response_left_in_the_table_is_refused(plots):
    with pytest.raises(ValueError, match='"crop" is also a column'):
        varsieve.select(plots, plots["crop"])


@pytest.mark.parametrize(
    "keep", ["x2", ["x2"], ("x2",), {"x2"}, np.array(["x2"]), pd.Index(["x2"])]
)
def test_names_come_alone_or_in_any_collection(arrays, keep):
    assert varsieve.select(*arrays, keep=keep).kept == ["x2"]


def test_options_take_numpy_scalars(arrays):
    result = varsieve.select(*arrays, max_size=np.int64(2), all_sizes=np.True_)
    assert [model["size"] for model in result.by_size] == [0, 1, 2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"criterion": "bci"}, 'criterion cannot be "bci"'),
        ({"max_size": -1}, "max_size must be a number of 0 or more"),
        ({"max_size": 2.5}, "max_size: expected a whole number"),
        ({"max_size": 10**30}, "max_size: expected a whole number"),
        ({"max_size": object()}, "max_size: expected numbers or text"),
        ({"keep": "x9"}, 'no column "x9"'),
        ({"weights": 2.5}, '"weights" must have a value for each row'),
        ({"weights": [1, 2]}, '"weights" has 2 rows'),
        ({"weights": -np.ones(60)}, "negative"),
    ],
)
def test_bad_options_are_value_errors(arrays, options, message):
    with pytest.raises(ValueError, match=message):
        varsieve.select(*arrays, **options)


def test_every_parameter_is_documented():
    for verb in varsieve.select, varsieve.predict:
        for name in inspect.signature(verb).parameters:
            assert f"\n{name} : " in inspect.getdoc(verb)
