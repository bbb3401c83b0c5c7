"""NumPy arrays and lists of every layout and type."""

import tracemalloc

import numpy as np
import pytest
import scipy.sparse
import varsieve


def packed(x):
    """A view whose cells are not aligned."""
    records = np.zeros(x.shape, dtype=[("pad", "u1"), ("cell", "f8")])
    records["cell"] = x
    return records["cell"]


BORROWED = {
    "by rows": np.ascontiguousarray,
    "by columns": np.asfortranarray,
    "reversed": lambda x: x[::-1, ::-1].copy()[::-1, ::-1],
    "every other": lambda x: np.repeat(x, 2, axis=1)[:, ::2],
    "read-only": lambda x: np.broadcast_to(x, x.shape),
}
CONVERTED = {
    "unaligned": packed,
    "big-endian": lambda x: x.astype(">f8"),
    "float32": lambda x: x.astype(np.float32),
    "int16": lambda x: x.astype(np.int16),
    "objects": lambda x: x.astype(object),
    "numerals": lambda x: x.astype(str),
    "bytes": lambda x: x.astype(bytes),
    "lists": np.ndarray.tolist,
    "records": lambda x: np.rec.fromarrays(x.T, names=[f"x{j + 1}" for j in range(x.shape[1])]),
}


@pytest.mark.parametrize("form", BORROWED | CONVERTED)
def test_every_form_gives_the_same_result(arrays, form):
    x, y = np.round(100 * arrays[0]), arrays[1]
    expected = varsieve.select(x, y)
    other = (BORROWED | CONVERTED)[form](x)
    assert varsieve.select(other, y).to_dict() == expected.to_dict()
    assert np.array_equal(expected.predict(other), expected.predict(x))


@pytest.mark.parametrize("form", BORROWED)
@pytest.mark.parametrize("shape", [(20_000, 10), (10, 20_000)])
def test_float64_costs_python_no_memory(form, shape):
    x = BORROWED[form](np.random.default_rng(0).normal(size=shape))
    y = x[:, 0] + x[:, 1]
    tracemalloc.start()
    result = varsieve.select(x, y, method="forward", max_size=2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.candidates == shape[1]
    assert peak < x.nbytes / 20


@pytest.mark.parametrize("dtype", [int, float, object, str])
def test_masked_cells_are_missing(arrays, dtype):
    x, y = arrays
    masked = np.ma.array(np.round(100 * x).astype(dtype))
    masked[4, 0] = np.ma.masked
    assert varsieve.select(masked, y).rows_left_out == [5]


def test_rows_may_mix_numbers_and_text(plots):
    rows = [[rain, soil, rain > 0] for rain, soil in zip(plots.rain, plots.soil, strict=True)]
    result = varsieve.select(rows, plots.crop, min_size=3)
    assert list(result.coefficients) == ["(Intercept)", "x1", "x2=loam", "x2=sand", "x3"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda x: x + 1j, "complex"),
        (lambda x: scipy.sparse.csr_array(x + 1j), "complex"),
        (lambda x: x[:, 0], r"shape \(60,\)"),
        (lambda x: x[None], r"shape \(1, 60, 8\)"),
        (lambda x: "table.csv", "read_csv"),
        (lambda x: x[:5], "has 60 rows"),
        (lambda x: np.where(x > 2, np.inf, x), "infinite"),
    ],
)
def test_unusable_data_are_value_errors(arrays, spoil, message):
    with pytest.raises(ValueError, match=message):
        varsieve.select(spoil(arrays[0]), arrays[1])


def test_no_rows(arrays):
    x, y = arrays
    with pytest.raises(ValueError, match="no rows"):
        varsieve.select(x[:0], y[:0])
    assert varsieve.select(x, y).predict(x[:0]).shape == (0,)


def test_new_rows_must_be_as_wide_as_the_array_that_was_fitted(arrays):
    x, y = arrays
    for result in (varsieve.select(x, y), varsieve.report(x, y)):
        assert varsieve.predict(result, x).shape == (60,)
        with pytest.raises(ValueError, match="8 columns, but this has 9"):
            varsieve.predict(result, np.column_stack([np.ones(60), x]))
    with pytest.raises(ValueError, match="not CoefficientPath"):
        varsieve.predict(varsieve.path(x, y), x)
