"""Showing, exporting, saving and predicting."""

import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import varsieve


@pytest.fixture
def result(plots):
    return varsieve.select(plots, "crop")


def test_the_declared_attributes_are_the_fields(result, plots):
    logistic = varsieve.select(plots.assign(crop=plots.crop > plots.crop.median()), "crop")
    several = varsieve.select(plots, ["crop", "wind"])
    fields = {*result.to_dict(), *logistic.to_dict(), *several.to_dict()}
    assert {*varsieve.Selection.__annotations__, "model", "notes"} == fields


def test_infinity_is_a_float_in_attributes_and_text_in_json(arrays):
    x, _ = arrays
    exact = varsieve.select(x, x[:, 0] + x[:, 1])
    assert exact.criterion["value"] == -np.inf
    fields = exact.to_dict()
    assert fields["criterion"]["value"] == "-Inf"
    assert json.loads(json.dumps(fields, allow_nan=False)) == fields


def test_html_escapes_names(plots):
    page = varsieve.select(plots.rename(columns={"rain": "<b>"}), "crop")._repr_html_()
    assert "<table" in page
    assert "&lt;b&gt;" in page


@pytest.mark.parametrize(
    ("convert", "frame"),
    [(dict, pd.DataFrame), (pd.DataFrame,) * 2, (pl.DataFrame,) * 2, (pa.table, pa.Table)],
)
def test_tables_come_in_the_library_of_the_input(plots, convert, frame):
    result = varsieve.select(convert(plots.to_dict("list")), "crop")
    assert isinstance(result.to_frame("top"), frame)
    assert pa.table(result.to_frame("top")).to_pylist() == result.top
    assert result.to_frame("by_size").shape == (0, 4)
    assert dict(result.to_frame("coefficients", "polars").rows()) == result.coefficients
    with pytest.raises(ValueError, match="The tables are coefficients, top"):
        result.to_frame("rss")


def test_pickle_keeps_everything(result, plots):
    copy = pickle.loads(pickle.dumps(result))
    assert copy.to_dict() == result.to_dict()
    assert repr(copy) == repr(result)
    assert copy.to_frame("steps").equals(result.to_frame("steps"))
    assert np.array_equal(copy.predict(plots), result.predict(plots))


def test_a_saved_model_predicts_the_same(result, plots, tmp_path):
    path = tmp_path / "model.json"
    path.write_text("an older file")
    result.save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert repr(varsieve.load(path)) == "<varsieve.Model of crop on rain, soil>"
    for model in result, result.model, varsieve.load(path), path, str(path):
        assert np.array_equal(varsieve.predict(model, plots), result.predict(plots))


@pytest.mark.parametrize("text", ["", "null", "[1]", '{"format": "x"}', "[" * 99 + "]" * 99])
def test_other_files_are_refused(tmp_path, text):
    path = tmp_path / "other.json"
    path.write_text(text)
    with pytest.raises(ValueError, match=r"Cannot load .*other\.json"):
        varsieve.load(path)


def test_gaps_and_unseen_levels_warn_at_the_callers_line(result):
    with pytest.warns(varsieve.NoteWarning) as caught:
        predictions = result.predict({"rain": [0, None], "soil": ["peat", "clay"]})
    assert list(np.isnan(predictions)) == [False, True]
    assert "peat" in str(caught[0].message)
    assert [warning.filename for warning in caught] == [__file__] * 2


def test_a_logged_response_is_predicted_in_its_own_units(arrays):
    x, y = arrays
    logged = varsieve.select(x, np.exp(y), log="y")
    assert logged.predict(x) == pytest.approx(np.exp(varsieve.select(x, y).predict(x)))
