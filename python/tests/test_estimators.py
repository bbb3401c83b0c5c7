"""The estimators for scikit-learn."""

import numpy as np
import polars as pl
import pytest
import varsieve
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks
from varsieve.estimators import SieveClassifier, SieveRegressor, SieveSelector


@pytest.mark.filterwarnings("ignore:No features were selected", "ignore::varsieve.NoteWarning")
@estimator_checks.parametrize_with_checks(
    [
        kind(method=method)
        for kind in (SieveRegressor, SieveClassifier, SieveSelector)
        for method in ("auto", "lasso")
    ]
)
def test_conventions(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:No features were selected")
@pytest.mark.parametrize("kind", [SieveRegressor, SieveClassifier, SieveSelector])
def test_feature_names_are_checked(kind):
    estimator_checks.check_dataframe_column_names_consistency(kind.__name__, kind())


def test_regressor_is_least_squares_on_the_selectors_columns(arrays):
    x, y = arrays
    weights = np.linspace(1, 2, 60)
    regressor = SieveRegressor().fit(x, y, sample_weight=weights)
    support = SieveSelector().fit(x, y, sample_weight=weights).get_support()
    plain = LinearRegression().fit(x[:, support], y, sample_weight=weights)
    assert list(np.flatnonzero(support)) == [0, 3]
    assert regressor.predict(x) == pytest.approx(plain.predict(x[:, support]))
    assert regressor.predict(x) == pytest.approx(regressor.intercept_ + x @ regressor.coef_)


def test_grid_search_over_a_pipeline(arrays):
    pipeline = make_pipeline(StandardScaler(), SieveSelector(), LinearRegression())
    search = GridSearchCV(pipeline, {"sieveselector__max_size": np.arange(1, 3)}).fit(*arrays)
    assert search.best_params_ == {"sieveselector__max_size": 2}


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_frames_keep_their_names_and_categories(plots, library):
    x, y = plots.drop(columns="crop").astype({"soil": "category"}), plots.crop
    x = pl.from_pandas(x) if library == "polars" else x
    search = GridSearchCV(SieveRegressor(), {"max_size": [1, 2]}).fit(x, y)
    assert np.array_equal(search.predict(x), varsieve.select(plots, "crop").predict(plots))
    assert not hasattr(search.best_estimator_, "coef_")

    selector = SieveSelector().set_output(transform=library)
    kept = selector.fit_transform(x, y)
    assert list(kept.columns) == list(selector.get_feature_names_out()) == ["rain", "soil"]
    assert list(kept["soil"]) == list(plots.soil)


def test_columns_match_by_position_when_names_are_absent(plots):
    x = plots[["wind", "rain"]]
    regressor = SieveRegressor().fit(x, plots.crop)
    with pytest.warns(UserWarning, match="valid feature names"):
        assert np.array_equal(regressor.predict(x.to_numpy()), regressor.predict(x))


def test_a_product_keeps_both_of_its_columns(arrays):
    x, _ = arrays
    selector = SieveSelector(interactions=True, max_size=1).fit(x, x[:, 1] * x[:, 4])
    assert list(selector.get_support(indices=True)) == [1, 4]


def test_fit_warns_of_rows_left_out(arrays):
    x, y = arrays
    x[0, 0] = np.nan
    with pytest.warns(varsieve.NoteWarning, match="59 of 60 rows"):
        SieveRegressor().fit(x, y)


def test_masked_cells_are_missing(arrays):
    x, y = arrays
    with pytest.warns(varsieve.NoteWarning, match="59 of 60 rows"):
        SieveRegressor().fit(np.ma.masked_equal(x, x[0, 0]), y)


def test_one_weight_serves_for_every_row(arrays):
    x, y = arrays
    twice = SieveRegressor().fit(np.vstack([x, x]), np.tile(y, 2))
    assert SieveRegressor().fit(x, y, 2).result_.rss == pytest.approx(twice.result_.rss)
