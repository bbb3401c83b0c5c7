"""Tables from pandas, polars and Arrow."""

from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import varsieve

LIBRARIES = {
    "pandas": pd.DataFrame,
    "pandas, nullable": lambda columns: pd.DataFrame(columns).convert_dtypes(),
    "pandas, objects": lambda columns: pd.DataFrame(columns, dtype=object),
    "pandas on Arrow": lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.DataFrame,
    "Arrow": pa.table,
    "Arrow batch": pa.RecordBatch.from_pydict,
    "dict": dict,
}
TOKYO = timezone(timedelta(hours=9))
#: A cell for each number, and the number that the core should see for it.
CELLS = {
    "integer": (int, lambda k: k),
    "float": (lambda k: k / 4, lambda k: k / 4),
    "boolean": (lambda k: k % 2 == 1, lambda k: k % 2),
    "decimal": (lambda k: Decimal(k) / 4, lambda k: k / 4),
    "numeral": (str, lambda k: k),
    "date": (lambda k: date(1970, 1, 1 + k), lambda k: k),
    "datetime": (lambda k: datetime(1970, 1, 2, k), lambda k: 1 + k / 24),
    "zoned": (lambda k: datetime(1970, 1, 2, k, tzinfo=TOKYO), lambda k: 1 + (k - 9) / 24),
    "duration": (lambda k: timedelta(hours=k), lambda k: k / 24),
}


@pytest.fixture(params=LIBRARIES)
def table(request):
    return LIBRARIES[request.param]


@pytest.mark.parametrize("kind", CELLS)
def test_cells_become_the_numbers_that_they_stand_for(table, kind):
    cell, number = CELLS[kind]
    x = [cell(k) for k in range(20)]
    y = [3.0 + 2 * number(k) for k in range(20)]
    result = varsieve.select(table({"x": [None, *x], "y": [0.0, *y]}), "y", family="gaussian")
    assert result.coefficients == pytest.approx({"(Intercept)": 3, "x": 2})
    assert result.rows_left_out == [1]


def test_text_is_a_factor_with_its_baseline_first_in_byte_order(table, plots):
    columns = plots.to_dict("list")
    columns["soil"][0] = None
    result = varsieve.select(table(columns), "crop")
    rest = plots[1:]
    design = np.column_stack([np.ones(89), rest.rain, rest.soil == "loam", rest.soil == "sand"])
    expected = np.linalg.lstsq(design, rest.crop, rcond=None)[0]
    assert list(result.coefficients) == ["(Intercept)", "rain", "soil=loam", "soil=sand"]
    assert list(result.coefficients.values()) == pytest.approx(expected)


ORDER = ["loam", "silt", "sand", "clay"]
DECLARED = {
    "pandas": lambda soil: pd.Series(pd.Categorical(soil, ORDER)),
    "pandas, ordered": lambda soil: pd.Series(pd.Categorical(soil, ORDER, ordered=True)),
    "pandas, bare": lambda soil: pd.Categorical(soil, ORDER),
    "polars": lambda soil: pl.Series(soil, dtype=pl.Enum(ORDER)),
    "Arrow": lambda soil: pa.array(pd.Categorical(soil, ORDER, ordered=True)),
}
INFERRED = {
    "pandas": lambda soil: pd.Series(soil, dtype="category"),
    "pandas on Arrow": lambda soil: pa.table(
        {"soil": pa.array(soil).dictionary_encode()}
    ).to_pandas(types_mapper=pd.ArrowDtype)["soil"],
    "polars": lambda soil: pl.Series(soil, dtype=pl.Categorical),
    "Arrow": lambda soil: pa.chunked_array([soil[:2], soil[2:]]).dictionary_encode(),
}


def soil_levels(plots, categorical):
    soil = categorical([*plots.soil[:-1], None])
    result = varsieve.select({"soil": soil, "crop": plots.crop}, "crop")
    assert result.rows_left_out == [90]
    return result.model.to_dict()["variables"][0]["levels"]


@pytest.mark.parametrize("library", DECLARED)
def test_declared_categories_keep_their_order(plots, library):
    assert soil_levels(plots, DECLARED[library]) == ["loam", "sand", "clay"]


@pytest.mark.parametrize("library", INFERRED)
def test_inferred_categories_are_sorted(plots, library):
    assert soil_levels(plots, INFERRED[library]) == ["clay", "loam", "sand"]


def test_categories_need_not_be_text(plots):
    codes = plots.soil.map({"clay": 10, "loam": 2, "sand": 3})
    bands = pd.cut(plots.rain, [-9, 0, 9])
    frame = plots.assign(soil=codes.astype("category"), rain=bands)
    result = varsieve.select(frame, "crop")
    assert list(result.coefficients)[1:] == ["rain=(0, 9]", "soil=3", "soil=10"]
    assert np.array_equal(result.predict(frame.assign(soil=codes)), result.predict(frame))


def test_a_stray_word_among_numbers_is_named(plots):
    rain = plots.rain.astype(object)
    rain[6] = "trace"
    with pytest.raises(ValueError, match='row 7, column "rain": "trace" is not a number'):
        varsieve.select(plots.assign(rain=rain), "crop")


def test_unreadable_columns_matter_only_if_used(table, plots):
    data = table(plots.to_dict("list") | {"tags": [[1, 2]] * 89 + [[3]]})
    with pytest.raises(ValueError, match='"tags"'):
        varsieve.select(data, "crop")
    result = varsieve.select(data, "crop", ignore="tags")
    assert result.selected == ["rain", "soil"]
    assert np.array_equal(result.predict(data), result.predict(plots))


def test_labels_become_text_and_the_index_plays_no_part(arrays):
    x, y = arrays
    frame = pd.DataFrame(np.column_stack([x, y]), index=np.arange(60)[::-1] // 2)
    assert varsieve.select(frame, y=8).selected == ["0", "3"]
    assert varsieve.select(frame.iloc[:, :8], pd.Series(y)).selected == ["0", "3"]


@pytest.mark.parametrize("rows", [50, 12_000])
def test_numeric_columns_of_mixed_types_keep_their_values(table, rows):
    cells = np.random.default_rng(0).integers(100, size=(3, rows))
    columns = {"a": cells[0].astype("f4"), "b": cells[1].astype("u8"), "c": cells[2].astype("i8")}
    result = varsieve.select(table(columns), 1 + np.array([1, 2, 3]) @ cells)
    assert result.coefficients == pytest.approx({"(Intercept)": 1, "a": 1, "b": 2, "c": 3})


def test_names_and_levels_match_across_unicode_forms_and_case(plots):
    soil = plots.soil.replace("loam", "l\u00f6ss")
    soil[1] = "lo\u0308ss"
    frame = plots.assign(soil=soil).rename(columns={"crop": "r\u00e9colte"})
    result = varsieve.select(frame, "RE\u0301COLTE")
    assert list(result.coefficients)[2:] == ["soil=l\u00f6ss", "soil=sand"]


def test_lazy_tables_are_refused():
    with pytest.raises(ValueError, match="Collect"):
        varsieve.select(pl.LazyFrame({"y": [1.0]}), "y")


def test_labels_that_are_numbers_serve_in_every_option(arrays):
    x, y = arrays
    frame = pd.DataFrame(np.column_stack([x, y, np.linspace(1, 2, 60), np.arange(60) // 2]))
    found = varsieve.select(frame, 8, weights=9, keep=1, ignore=frame.columns[[0, 10]])
    wanted = varsieve.select(x, y, weights=frame[9], keep="x2", ignore="x1")
    assert list(found.coefficients.values()) == pytest.approx(list(wanted.coefficients.values()))
    assert varsieve.select(frame, [8, 0]).response == ["8", "0"]
    assert varsieve.assess(frame, 8, groups=10).rows_used == 60


def test_a_response_that_is_still_in_the_table_is_refused(arrays, plots):
    x, y = arrays
    frame = pd.DataFrame(np.column_stack([x, y]))
    for table, response in ((frame, frame[8]), (frame, frame[[8]]), (plots, plots[["crop"]])):
        with pytest.raises(ValueError, match="also a column"):
            varsieve.select(table, response)
    assert varsieve.select(pd.DataFrame(x), pd.DataFrame(y)).selected == ["0", "3"]


def test_sparse_columns_of_pandas_stay_sparse(plots):
    dense, sparse = (pd.get_dummies(plots, sparse=flag, drop_first=True) for flag in (False, True))
    blocks = varsieve._dataset.Dataset(sparse).blocks
    assert [len(block.cells.values) for block in blocks[-2:]] == [30, 30]
    assert varsieve.path(sparse, "crop").rss == pytest.approx(varsieve.path(dense, "crop").rss)
    result = varsieve.select(sparse, "crop", interactions=True)
    assert result.predict(sparse) == pytest.approx(varsieve.select(dense, "crop").predict(dense))


def test_sparse_columns_may_stand_beside_a_factor(plots):
    sparse = plots.astype({"wind": pd.SparseDtype(float, 0)})
    assert varsieve.path(sparse, "crop").rss == pytest.approx(varsieve.path(plots, "crop").rss)


def test_row_labels_that_arrow_kept_are_no_candidate(plots):
    table = pa.Table.from_pandas(plots.sort_values("crop"))
    assert table.num_columns == 5
    assert varsieve.select(table, "crop").candidates == 3
