"""assess and focus."""

import numpy as np
import pytest
import varsieve
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from varsieve.estimators import SieveRegressor


def estimate(result, method, loss, estimator):
    table = result.to_frame("estimates").set_index(["method", "loss", "estimator"])
    return table.loc[(method, loss, estimator), "value"]


def test_folds_given_as_values_agree_with_scikit_learn(arrays):
    x, y = arrays
    folds = np.arange(60) % 4
    found = varsieve.assess(x, y, method=["forward", "lasso"], fold_column=folds)
    for method in ("forward", "lasso"):
        predicted = cross_val_predict(
            SieveRegressor(method=method), x, y, cv=PredefinedSplit(folds)
        )
        assert estimate(found, method, "squared", "cv") == pytest.approx(
            np.mean((y - predicted) ** 2)
        )
    assert [one["against"] for one in found.differences[:3]] == [
        "intercept",
        "intercept",
        "forward",
    ]


def test_a_test_table_or_a_pair(plots):
    table = plots.assign(crop=np.where(plots.crop + 3 * plots.wind**2 > 3, "high", "low"))
    train, test = table[:60], table[60:]
    found = varsieve.assess(train, "crop", event="high", test=test)
    probabilities = varsieve.select(train, "crop", event="high").predict(test)
    expected = roc_auc_score(test.crop == "high", probabilities)
    assert estimate(found, "auto", "auc", "holdout") == pytest.approx(expected)
    pair = (test.drop(columns="crop"), test.crop)
    assert varsieve.assess(train, "crop", event="high", test=pair).to_dict() == found.to_dict()


def test_groups_and_strata_given_as_values_are_no_predictors(arrays):
    x, y = arrays
    found = varsieve.assess(x, y, groups=np.arange(60) // 3, strata=y, folds=5)
    assert found.procedures[0]["selected"] == ["x1", "x4"]
    assert "5-fold cross-validation" in repr(found)


def test_the_full_model_of_a_focus_is_least_squares(plots):
    found = varsieve.focus(plots, "crop", at={"rain": 1, "wind": 0.5, "soil": "loam"})
    x = np.column_stack(
        [np.ones(90), plots.rain, plots.wind, plots.soil == "loam", plots.soil == "sand"]
    )
    coefficients, (rss,), *_ = np.linalg.lstsq(x, plots.crop, rcond=None)
    point = np.array([1, 1, 0.5, 1, 0])
    assert found.full["estimate"] == pytest.approx(point @ coefficients)
    assert found.full["se"] ** 2 == pytest.approx(
        point @ np.linalg.solve(x.T @ x, point) * rss / 85
    )
    by_table = varsieve.focus(plots, "crop", rows={"rain": [1], "wind": [0.5], "soil": ["loam"]})
    assert by_table.top == found.top
