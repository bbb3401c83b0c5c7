import pickle

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import varsieve
from pyarrow import feather, parquet


@pytest.fixture
def trial():
    """Sorted by soil, so that levels turn up late, and with gaps."""
    random = np.random.default_rng(3)
    table = pd.DataFrame(random.normal(size=(600, 3)), columns=["rain", "wind", "sun"])
    table["soil"] = np.repeat(["sand", "loam", "clay"], 200)
    table["w"] = random.integers(0, 4, 600)
    table["crop"] = 2 * table.rain + (table.soil == "loam") + random.normal(size=600)
    table.loc[::17, "sun"] = np.nan
    return table


def pieces(table, rows=130):
    return (table[start : start + rows] for start in range(0, len(table), rows))


def assert_same(found, wanted):
    assert (found.selected, found.rows_used) == (wanted.selected, wanted.rows_used)
    assert found.coefficients == pytest.approx(wanted.coefficients, rel=1e-9)
    errors = [[point["error"] for point in result.cv] for result in (found, wanted)]
    assert errors[0] == pytest.approx(errors[1], rel=1e-8)


def test_chunks_give_the_answer_of_the_table(trial):
    first, *rest = pieces(trial)
    summary = varsieve.accumulate(first, "crop", weights="w", interactions=True)
    for chunk in rest:
        summary.add(chunk)
    assert (summary.rows, summary.columns) == (600, list(trial))
    for options in ({}, {"method": "lasso", "criterion": "cv"}):
        wanted = varsieve.select(trial, "crop", weights="w", interactions=True, **options)
        assert_same(varsieve.select(summary, **options), wanted)


def test_summaries_merge_and_keep(trial, tmp_path):
    parts = [varsieve.accumulate(chunk, "crop") for chunk in pieces(trial)]
    parts[0].save(tmp_path / "part.json")
    whole = varsieve.Summary.load(tmp_path / "part.json").merge(*parts[:0:-1])
    assert_same(varsieve.select(pickle.loads(pickle.dumps(whole))), varsieve.select(trial, "crop"))
    assert varsieve.path(whole).rss == pytest.approx(varsieve.path(trial, "crop").rss)
    with pytest.raises(ValueError, match="weights"):
        whole.merge(varsieve.accumulate(trial, "crop", weights="w"))


def test_arrays_come_in_pairs(arrays):
    x, y = arrays
    wanted = varsieve.select(x, y)
    assert_same(varsieve.select(zip(pieces(x, 25), pieces(y, 25), strict=True)), wanted)
    summary = varsieve.accumulate(x[:9], y[:9])
    summary.add(x[9:], y[9:])
    assert_same(varsieve.select(summary), wanted)


def test_parquet_and_arrow_are_read_in_batches(trial, tmp_path):
    table = pa.Table.from_pandas(trial, preserve_index=False)
    labelled = pa.Table.from_pandas(trial.set_axis(trial.crop.to_numpy()))
    parquet.write_table(labelled, tmp_path / "trial.parquet", row_group_size=150)
    feather.write_feather(table, tmp_path / "trial.arrow", chunksize=150)
    wanted = varsieve.select(trial, "crop", criterion="cv")
    for source in (
        tmp_path / "trial.parquet",
        [str(tmp_path / "trial.arrow")],
        parquet.ParquetFile(tmp_path / "trial.parquet"),
        table.to_reader(100),
    ):
        assert_same(varsieve.select(source, "crop", criterion="cv"), wanted)


def test_a_logistic_model_gets_the_rows_or_says_that_it_needs_them(trial, tmp_path):
    trial["crop"] = trial.crop > 0
    trial.to_parquet(tmp_path / "trial.parquet", row_group_size=150)
    assert_same(varsieve.select(tmp_path / "trial.parquet", "crop"), varsieve.select(trial, "crop"))
    with pytest.raises(varsieve.RowsNeeded, match="logistic"):
        varsieve.select(pieces(trial), "crop")


def test_faults_are_named(trial, tmp_path):
    summary = varsieve.accumulate(trial, "crop", folds=1)
    with pytest.raises(ValueError, match='after the first 600 rows: row 1, column "rain"'):
        summary.add(trial.assign(rain=np.inf))
    with pytest.raises(ValueError, match="folds"):
        varsieve.select(summary, criterion="cv")
    with pytest.raises(ValueError, match="read_csv"):
        varsieve.select("trial.csv", "crop")
    summary._saved["strata"][0]["parts"][0]["triangle"] = [1.0]
    summary.save(tmp_path / "broken.json")
    with pytest.raises(ValueError, match="not a usable summary"):
        varsieve.Summary.load(tmp_path / "broken.json")
