import json
import pickle

import numpy as np
import pandas as pd
import pytest
import varsieve
from sklearn.covariance import graphical_lasso as peer


@pytest.fixture
def rows():
    return np.random.default_rng(0).normal(size=(40, 12)).cumsum(axis=1)


def test_it_agrees_with_scikit_learn(rows):
    correlation = np.corrcoef(rows.T)
    graph = varsieve.graphical_lasso(correlation, 0.2)
    expected = peer(correlation, 0.2, tol=1e-11, enet_tol=1e-12, max_iter=1000)[1]
    np.testing.assert_allclose(graph.precision, expected, atol=1e-6)
    assert graph.converged
    assert graph.precisions is None
    assert "Graphical lasso of 12 variables" in repr(graph)


def test_a_path_holds_each_estimate(rows):
    covariance = np.cov(rows.T, ddof=0)
    graph = varsieve.graphical_lasso(rows, [0.5, 2], matrix="covariance")
    assert list(graph.to_frame("path")["penalty"]) == [2, 0.5]
    for point, precision in zip(graph.path, graph.precisions, strict=True):
        alone = varsieve.graphical_lasso(covariance, point["penalty"])
        np.testing.assert_allclose(precision.toarray(), alone.precision, atol=1e-6)
    assert json.loads(json.dumps(graph.to_dict())) == pickle.loads(pickle.dumps(graph)).to_dict()


def test_a_frame_names_the_variables_and_a_result_is_a_start(rows):
    correlation = pd.DataFrame(rows, columns=list("abcdefghijk<")).corr()
    cold = varsieve.graphical_lasso(correlation, 0.1)
    warm = varsieve.graphical_lasso(correlation, 0.1, start=cold)
    assert cold.variables == list("abcdefghijk<")
    assert warm.sweeps < cold.sweeps / 3
    assert "&lt;" in cold._repr_html_()


def test_diagonal_input_is_inverted_and_bad_input_refused():
    assert varsieve.graphical_lasso([[4, 0], [0, 1]], 0.1).precision.tolist() == [[0.25, 0], [0, 1]]
    with pytest.raises(ValueError, match="not symmetric"):
        varsieve.graphical_lasso([[1, 0.5], [0, 1]], 0.1)
    with pytest.raises(ValueError, match="not positive semidefinite"):
        varsieve.graphical_lasso([[1, 3], [3, 1]], 0.1)
