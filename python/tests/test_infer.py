import pickle

import numpy as np
import pytest
import varsieve
from scipy import sparse, stats


def test_strong_effects_get_nearly_the_usual_intervals(arrays):
    x, y = arrays
    result = varsieve.infer(x, y, sigma=0.5, level=0.9)
    assert (result.route, result.exact, result.selected) == ("conditional", True, ["x1", "x4"])
    design = np.column_stack([np.ones(len(y)), x[:, [0, 3]]])
    errors = 0.5 * np.sqrt(np.diag(np.linalg.inv(design.T @ design)))[1:]
    lower, upper = stats.norm.interval(0.9, [2, -1.5], errors)
    tests = result.to_frame("tests")
    assert list(tests.lower) == pytest.approx(lower, abs=1e-3)
    assert list(tests.upper) == pytest.approx(upper, abs=1e-3)


def test_the_first_step_is_a_truncated_normal():
    x = np.linalg.qr(np.column_stack([np.ones(9), np.eye(9)[:, :3]]))[0][:, 1:]
    first = varsieve.infer(x, x @ [2.5, -1.5, 0.2], method="lar", steps=1, sigma=1).tests[0]
    expected = stats.norm.sf(2.5) / stats.norm.sf(1.5)
    assert first["p_one_sided"] == pytest.approx(expected)
    assert first["p_value"] == pytest.approx(2 * expected)
    assert first["p_spacing"] == pytest.approx(expected)
    assert first["p_covariance"] == pytest.approx(np.exp(-2.5))


def test_a_split_is_least_squares_on_the_other_rows(arrays):
    x, y = arrays
    result = varsieve.infer(x, y, method="tabu", max_size=1)
    held_out = np.delete(np.arange(len(y)), np.array(result.selection_rows) - 1)
    usual = stats.linregress(x[held_out, 0], y[held_out])
    assert (result.route, result.selected, result.tested_on) == ("split", ["x1"], 30)
    assert result.tests[0]["estimate"] == pytest.approx(usual.slope)
    assert result.tests[0]["p_value"] == pytest.approx(usual.pvalue, rel=1e-6, abs=0)


def test_a_factor_has_a_p_value_alone(plots):
    result = varsieve.infer(plots, y="crop")
    soil = result.to_dict()["tests"][1]
    assert (soil["term"], soil["df"], soil["lower"]) == ("soil", 2, None)
    assert soil["p_value"] < 1e-10
    assert "soil (2 df)" in repr(pickle.loads(pickle.dumps(result)))


def test_naive_p_values_are_labelled(arrays):
    assert "p_naive_invalid" not in varsieve.infer(*arrays).tests[0]
    assert "Naive p (invalid)" in repr(varsieve.infer(*arrays, naive=True))


def test_sparse_and_dense_tables_agree(arrays):
    x, y = arrays
    x = np.where(abs(x) > 0.7, x, 0)
    for options in ({}, {"method": "lasso", "lambdas": [0.3]}, {"method": "lasso"}):
        dense, thin = (varsieve.infer(one, y, **options) for one in (x, sparse.csc_array(x)))
        assert thin.selected == dense.selected
        assert thin.tests[0]["lower"] == pytest.approx(dense.tests[0]["lower"])


def test_several_responses_are_refused(plots):
    with pytest.raises(ValueError, match="one response"):
        varsieve.infer(plots, y=["crop", "wind"])
