"""Paths against other solvers, and the result that holds them."""

import json
import pickle
from itertools import combinations

import numpy as np
import pytest
import scipy.sparse
import varsieve
from scipy.optimize import linprog
from sklearn.linear_model import ElasticNet, Lasso, lars_path, lasso_path
from sklearn.preprocessing import scale

TIGHT = {"tol": 1e-13, "max_iter": 1_000_000}


def correlated(rows, columns):
    random = np.random.default_rng(rows)
    x = random.normal(size=(rows, columns)) + random.normal(size=(rows, 1))
    y = x[:, :4] @ [3, -2, 1, -1] + random.normal(size=rows)
    return x * random.uniform(0.1, 10, columns) + 5, y


def standardized(path, x):
    return path.coefficients.toarray() * x.std(axis=0)[:, np.newaxis]


def assert_same_fit(path, peer, x):
    """A duality gap bounds the error of the fitted values, not of each coefficient."""
    assert path.converged
    fitted = path.intercepts[0] + x @ path.coefficients.toarray()[:, 0]
    assert fitted == pytest.approx(peer, abs=1e-4)


@pytest.mark.parametrize(("method", "shape"), [("lar", (80, 12)), ("lasso", (30, 25))])
def test_knots_match_lars(method, shape):
    x, y = correlated(*shape)
    path = varsieve.path(x, y, method=method, knots=method == "lasso")
    knots, _, coefficients = lars_path(scale(x), y - y.mean(), method=method)
    assert path.knots
    assert path.lambdas == pytest.approx(knots, abs=1e-9)
    assert standardized(path, x) == pytest.approx(coefficients, abs=1e-7)
    assert any(event["action"] == "drop" for event in path.events) == (method == "lasso")


@pytest.mark.parametrize("shape", [(100, 20), (40, 150)])
def test_the_default_grid_matches_coordinate_descent(shape):
    x, y = correlated(*shape)
    path = varsieve.path(x, y)
    _, coefficients, _ = lasso_path(scale(x), y - y.mean(), alphas=path.lambdas, **TIGHT)
    assert path.gaps.max() <= 1e-6
    assert standardized(path, x) == pytest.approx(coefficients, abs=1e-4)
    residuals = y[:, np.newaxis] - path.intercepts - x @ path.coefficients
    assert path.rss == pytest.approx((residuals**2).sum(axis=0))


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("l1_ratio", [1, 0.4])
def test_weighted_elastic_net(l1_ratio, standardize):
    x, y = correlated(50, 70)
    weights = np.linspace(0.5, 8, 50)
    path = varsieve.path(
        x, y, weights=weights, lambdas=0.2, l1_ratio=l1_ratio, standardize=standardize
    )
    z = x / np.sqrt(np.diag(np.cov(x.T, aweights=weights, ddof=0))) if standardize else x
    peer = ElasticNet(0.2, l1_ratio=l1_ratio, **TIGHT).fit(z, y, sample_weight=weights)
    assert_same_fit(path, peer.predict(z), x)


def test_a_penalty_factor_divides_its_column():
    x, y = correlated(60, 6)
    factors = np.array([np.inf, 0.5, 3, 1, 1, 1])
    z = scale(x) / factors
    peer = Lasso(0.1, **TIGHT).fit(z, y).predict(z)
    for option in (
        {"penalty_factors": factors},
        {"penalty_factor": {"x1": np.inf, "x2": factors[1], "x3": 3}},
        {"penalty_factor": ["x1=inf", "x2=0.5", "x3=3"]},
    ):
        assert_same_fit(varsieve.path(x, y, lambdas=[0.1], **option), peer, x)


def degenerate_design(random):
    """Two-level factors, all their products and a duplicate, with a response full of ties."""
    runs = random.choice([8, 12, 16])
    factors = [random.permutation(np.resize([-1.0, 1.0], runs)) for _ in range(6)]
    x = np.column_stack([*factors, *(a * b for a, b in combinations(factors, 2)), -factors[0]])
    x = x[:, x.std(axis=0) > 0]
    return x, 2 * x[:, 0] - 2 * x[:, 7] + random.integers(-1, 2, runs)


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("grid_size", [None, 11])
def test_dantzig_solves_its_linear_program(seed, grid_size):
    x, y = degenerate_design(np.random.default_rng(seed))
    path = varsieve.path(x, y, method="dantzig", grid_size=grid_size)
    gram, moments = scale(x).T @ scale(x), scale(x).T @ y
    assert path.converged
    assert path.deltas[[0, -1]] == pytest.approx([np.abs(moments).max(), 0])
    for delta, coefficients in zip(path.deltas, standardized(path, x).T, strict=True):
        truth = linprog(
            np.ones(2 * len(gram)),
            np.block([[gram, -gram], [-gram, gram]]),
            np.concatenate([delta + moments, delta - moments]),
        )
        assert np.abs(moments - gram @ coefficients).max() <= delta + 1e-7
        assert np.abs(coefficients).sum() == pytest.approx(truth.fun, abs=1e-6)


def test_cross_validation_reports_the_penalised_fit():
    x, y = correlated(60, 30)
    result = varsieve.select(x, y, method="lasso", criterion="cv")
    assert result.penalized
    assert result.tuning["lambda"] == min(result.cv, key=lambda point: point["error"])["lambda"]
    peer = Lasso(result.tuning["lambda"], **TIGHT).fit(scale(x), y)
    assert result.predict(x) == pytest.approx(peer.predict(scale(x)), abs=1e-4)


@pytest.fixture
def path(plots):
    return varsieve.path(plots.assign(constant=1), "crop", lambdas=[0.01, 100, 1])


def test_attributes(path):
    assert {*varsieve.CoefficientPath.__annotations__, "notes"} == {
        *path.to_dict(),
        "deltas",
        "deviance",
    }
    assert isinstance(path.coefficients, scipy.sparse.csc_array)
    assert path.coefficients.shape == (5, 3)
    assert path.columns == ["rain", "wind", "soil=loam", "soil=sand", "constant"]
    assert path.lambdas.tolist() == [100, 1, 0.01]
    assert path.sizes.tolist() == [0, 2, 2]


@pytest.mark.parametrize("method", ["lar", "lasso", "dantzig"])
def test_fields_and_summary_are_the_command_lines(plots, cli, tmp_path, method):
    plots.to_csv(tmp_path / "plots.csv", index=False)
    words = ("path", tmp_path / "plots.csv", "-y", "crop", "--method", method)
    path = varsieve.path(plots, "crop", method=method)
    assert path.to_dict() == json.loads(cli(*words, "--json"))
    assert f"{path}\n" == cli(*words)


def test_tables(path):
    assert path.to_frame("points")["lambda"].tolist() == [100, 1, 0.01]
    assert set(path.to_frame("events")["term"]) == {"rain", "soil"}
    cells = path.to_frame("coefficients")
    last = cells[cells["lambda"] == 0.01].set_index("name")["value"]
    assert last.to_dict() == path.to_dict()["coefficients"][-1]
    assert "<table" in path._repr_html_()


def test_pickle_keeps_everything(path):
    copy = pickle.loads(pickle.dumps(path))
    assert (copy.to_dict(), repr(copy)) == (path.to_dict(), repr(path))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lambdas": [1, -1]}, "lambdas"),
        ({"method": "exact"}, "method"),
        ({"penalty_factor": {"x9": 1}}, 'no term "x9"'),
        ({"penalty_factor": {"x1": -1}}, "0 or more"),
        ({"penalty_factors": np.ones(3)}, "8 predictors"),
    ],
)
def test_unusable_options_are_value_errors(arrays, options, message):
    with pytest.raises(ValueError, match=message):
        varsieve.path(*arrays, **options)
