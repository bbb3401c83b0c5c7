"""Binary responses."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import varsieve
from sklearn.linear_model import LogisticRegression
from varsieve.estimators import SieveClassifier


@pytest.fixture
def outcomes():
    random = np.random.default_rng(0)
    x = random.normal(size=(300, 6))
    return x, x[:, 0] - x[:, 3] + random.logistic(size=300) > 0


def test_the_classifier_is_maximum_likelihood_on_the_chosen_columns(outcomes):
    x, event = outcomes
    y = np.where(event, "ill", "well")
    weights = np.linspace(1, 2, 300)
    found = SieveClassifier().fit(x, y, sample_weight=weights)
    plain = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-12)
    plain.fit(x[:, [0, 3]], y, sample_weight=weights)
    assert found.coef_[:, [0, 3]] == pytest.approx(plain.coef_, rel=1e-7)
    assert found.predict_proba(x) == pytest.approx(plain.predict_proba(x[:, [0, 3]]), rel=1e-6)
    assert list(found.predict(x)) == list(plain.predict(x[:, [0, 3]]))


def test_a_result_has_odds_ratios_and_its_saved_model_classifies(outcomes, tmp_path):
    x, event = outcomes
    frame = pd.DataFrame(x, columns=list("abcdef")).assign(sick=np.where(event, "yes", "no"))
    result = varsieve.select(frame, "sick")
    assert (result.family, result.event, result.events) == ("binomial", "yes", event.sum())
    assert result.odds_ratios["a"] == pytest.approx(np.exp(result.coefficients["a"]))
    assert "sick = yes" in repr(result)
    assert "deviance" in result.to_frame("top")
    result.save(tmp_path / "model.json")
    model = varsieve.load(tmp_path / "model.json")
    assert list(model.classify(frame) == "yes") == list(result.predict(frame) > 0.5)


def test_the_event_may_be_given_as_a_value(outcomes):
    x, event = outcomes
    assert varsieve.select(x, event, event=False).events == (~event).sum()


def test_a_sparse_table_has_the_path_of_its_dense_copy(outcomes):
    x, event = outcomes
    x[np.abs(x) < 1] = 0
    weights = np.linspace(1, 2, 300)
    dense = varsieve.path(x, event, weights=weights)
    sparse = varsieve.path(scipy.sparse.csc_array(x), event, weights=weights)
    assert sparse.coefficients.toarray() == pytest.approx(dense.coefficients.toarray(), abs=1e-6)
    assert sparse.to_frame("points")["deviance"].to_numpy() == pytest.approx(dense.deviance)
