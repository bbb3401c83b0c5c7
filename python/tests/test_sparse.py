"""SciPy's sparse matrices give what their dense forms give."""

import pickle
import sys

import numpy as np
import pytest
import scipy.sparse
import varsieve
from varsieve._sparse import from_scipy
from varsieve.estimators import SieveRegressor, SieveSelector

FORMATS = ["bsr", "coo", "csc", "csr", "dia", "dok", "lil"]


@pytest.fixture
def counts():
    """Mostly zeros, with one column empty and one full."""
    random = np.random.default_rng(3)
    x = random.poisson(0.3, (60, 12)).astype(float)
    x[:, 5], x[:, 6] = 0, random.integers(100, 104, 60)
    return x, x[:, [0, 3, 6]] @ [3, -2, 1] + random.normal(size=60)


def assert_same_path(sparse, dense, y, **options):
    found, expected = varsieve.path(sparse, y, **options), varsieve.path(dense, y, **options)
    assert found.rows_used == expected.rows_used
    assert found.coefficients.toarray() == pytest.approx(expected.coefficients.toarray(), abs=1e-5)
    assert found.intercepts == pytest.approx(expected.intercepts, abs=1e-3)


@pytest.mark.parametrize("kind", ["array", "matrix"])
@pytest.mark.parametrize("layout", FORMATS)
def test_every_format(counts, layout, kind):
    x, y = counts
    assert_same_path(getattr(scipy.sparse, f"{layout}_{kind}")(x), x, y)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint64, np.float32])
def test_every_kind_of_number(counts, dtype):
    x, y = counts
    assert_same_path(scipy.sparse.csc_array(x.astype(dtype)), x.astype(dtype), y)


@pytest.mark.parametrize("method", ["lar", "lasso", "scad", "mcp", "dantzig"])
def test_weights_and_missing_values(counts, method):
    x, y = counts
    x[7, 2] = y[[4, 9]] = np.nan
    weights = np.resize([0, 1, 2.5, 4], 60)
    assert_same_path(scipy.sparse.csr_array(x), x, y, weights=weights, method=method)


def test_disordered_storage_is_read_but_not_changed(counts):
    x, y = counts
    # Each cell is stored twice, zeros too, under 64-bit indices that run backwards.
    rows = np.tile(np.arange(60)[::-1], 2 * 12)
    halves = np.tile(x[::-1] / 2, (2, 1)).ravel("F")
    matrix = scipy.sparse.csc_array((halves, rows, np.arange(13) * 120), shape=x.shape)
    before = pickle.dumps(matrix)
    assert_same_path(matrix, x, y)
    assert pickle.dumps(matrix) == before


def test_canonical_storage_is_borrowed(counts):
    matrix = scipy.sparse.csc_array(counts[0])
    cells = from_scipy(matrix)
    assert np.shares_memory(cells.values, matrix.data)
    assert np.shares_memory(cells.rows, matrix.indices)


def test_the_response_may_be_sparse(counts):
    x, y = counts
    y[::2] = 0
    column = scipy.sparse.csr_array(y[:, np.newaxis])
    assert varsieve.select(x, column).rss == pytest.approx(varsieve.select(x, y).rss)
    with pytest.raises(ValueError, match="but the responses have 1"):
        varsieve.select(x, column.T)


@pytest.mark.parametrize("options", [{}, {"method": "lasso", "criterion": "cv"}])
def test_select_and_predict(counts, options):
    x, y = counts
    sparse = scipy.sparse.csr_array(x)
    found, expected = varsieve.select(sparse, y, **options), varsieve.select(x, y, **options)
    assert found.coefficients == pytest.approx(expected.coefficients, rel=1e-5)
    assert expected.predict(sparse) == pytest.approx(expected.predict(x))


def test_estimators(counts):
    x, y = counts
    sparse = scipy.sparse.csr_array(x)
    regressor = SieveRegressor(method="lasso").fit(sparse, y)
    assert regressor.predict(sparse) == pytest.approx(regressor.intercept_ + x @ regressor.coef_)
    kept = SieveSelector(method="lasso").fit_transform(sparse, y)
    assert np.array_equal(kept.toarray(), x[:, regressor.coef_ != 0])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_a_table_of_32_gigabytes_fits_in_one(fresh_python):
    printed = fresh_python("""
        import resource
        import numpy as np, scipy.sparse, varsieve

        random = np.random.default_rng(0)
        shape, stored = (20_000, 200_000), 1_000_000
        places = [random.integers(size, size=stored) for size in shape]
        x = scipy.sparse.coo_array((random.normal(size=stored), places), shape).tocsc()
        effects = np.zeros(shape[1])
        effects[np.argsort(np.diff(x.indptr))[-3:]] = 1
        y = x @ effects + random.normal(0, 0.001, shape[0])

        with open("/proc/self/statm") as usage:
            cap = int(usage.read().split()[0]) * resource.getpagesize() + 2**30
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        path = varsieve.path(x, y, max_size=3, threads=2)
        print(sorted(path.coefficients[:, [-1]].indices) == list(np.flatnonzero(effects)))
        result = varsieve.select(x, y, method="lasso", max_size=3, threads=2)
        print(np.allclose(result.predict(x), y, atol=0.01))
        try:
            varsieve.select(x, y, method="exact", threads=2)
        except ValueError as error:
            print("dense" in str(error))
    """)
    assert printed.split() == ["True"] * 3


def test_scipy_loads_only_when_needed(fresh_python):
    printed = fresh_python("""
        import sys, varsieve
        varsieve.select([[1], [2], [4], [3]], [1, 2, 3, 5])
        print("scipy" in sys.modules)
    """)
    assert printed == "False\n"
