"""Estimators for scikit-learn, which only this module needs."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import check_array, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from varsieve import _notes
from varsieve._frames import as_frame
from varsieve._model import predict_fields, read_rows
from varsieve._parameters import SelectParameters
from varsieve._roles import read_candidates
from varsieve._selection import Selection
from varsieve._tasks import regress

__all__ = ["SieveClassifier", "SieveRegressor", "SieveSelector"]

Self = TypeVar("Self", bound="_Sieve")


class _Sieve(SelectParameters, BaseEstimator):
    result_: Selection

    def fit(self: Self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Select a model. Rows with a missing value in `X` are left out, with a warning.

        Whole numbers in `sample_weight` count rows, as scikit-learn expects. Other weights are
        precisions, and each row counts once in the criterion.
        """
        X = self._validate(X, reset=True)
        y = check_array(column_or_1d(y, warn=True), ensure_2d=False, dtype=None, input_name="y")
        check_consistent_length(X, y)
        options = {name: getattr(self, name) for name in _Sieve._get_param_names()}
        options["event"] = None
        y = self._encode_response(np.asarray(y), options)
        dataset = read_candidates(X, options)
        dataset.rename(self._column_names())
        options["y"] = dataset.append("y", y)
        if sample_weight is not None:
            sample_weight = np.asarray(sample_weight, dtype=float)
            if sample_weight.ndim == 0:
                sample_weight = np.full(len(y), sample_weight)
            options["frequency_weights"] = bool(np.all(sample_weight == np.round(sample_weight)))
        self.result_ = regress(Selection, dataset, sample_weight, options)
        for note in self.result_.notes:
            if note["code"] == "missing_rows":
                _notes.warn(note["message"])
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        return tags

    def _encode_response(self, y: NDArray[Any], options: dict[str, Any]) -> NDArray[Any]:
        """The response as the core takes it. Sets whatever options go with it."""
        return y

    def _validate(self, X: Any, reset: bool) -> Any:
        """A data frame stays whole, so that it keeps its categories."""
        if as_frame(X) is not None:
            return validate_data(self, X, reset=reset, skip_check_array=True)
        if isinstance(X, np.ma.MaskedArray):  # scikit-learn would drop the mask.
            X = np.ma.filled(X.astype(np.float64), np.nan)
        return validate_data(
            self,
            X,
            reset=reset,
            accept_sparse="csc",
            ensure_all_finite="allow-nan",
            ensure_min_samples=2 if reset else 1,
        )

    def _column_names(self) -> list[str] | None:
        """None if the columns go by their places: x1, x2, ..."""
        if not hasattr(self, "feature_names_in_"):
            return None
        return [name or f"x{place}" for place, name in enumerate(self.feature_names_in_, start=1)]

    def _model_places(self) -> list[int]:
        """Where the model's columns are in `X`."""
        names, columns = self._column_names(), self.result_.model.columns
        if names is None:
            return [int(column.removeprefix("x")) - 1 for column in columns]
        place_of = {name: place for place, name in enumerate(names)}
        return [place_of[column] for column in columns]


def _require_family(options: dict[str, Any], family: str, other: str) -> None:
    if options["family"] not in ("auto", family):
        raise ValueError(f'For family="{options["family"]}", use {other}.')
    options["family"] = family


class _Predictor(_Sieve):
    def _predict(self, X: Any, field: str) -> NDArray[np.float64]:
        check_is_fitted(self)
        rows = read_rows(self.result_.model, self._validate(X, reset=False))
        rows.rename(self._column_names())
        values: NDArray[np.float64] = predict_fields(self.result_.model, rows, {})[field]
        return values

    def _intercept(self) -> float:
        check_is_fitted(self)
        return float(self.result_.coefficients["(Intercept)"])

    def _slopes(self) -> NDArray[np.float64]:
        check_is_fitted(self)
        slopes = dict(list(self.result_.coefficients.items())[1:])
        model = self.result_.model
        if slopes.keys() != set(model.columns) or model.to_dict()["response"]["log"]:
            raise AttributeError("The model is not linear in the columns of X. See result_.")
        coefficients = np.zeros(self.n_features_in_)
        # An aliased column's coefficient is NaN, and adds nothing to a prediction.
        values = [slopes[name] for name in model.columns]
        coefficients[self._model_places()] = np.where(np.isnan(values), 0, values)
        return coefficients


class SieveRegressor(RegressorMixin, _Predictor):
    """A linear model on the terms that `varsieve.select` chooses, with the same options.

    Attributes
    ----------
    result_ : varsieve.Selection
        The selected terms, their coefficients and the rival models.
    coef_ : ndarray of shape (n_features_in_,)
        Zero for a column that was not selected. Absent if the model holds a factor, a product or a
        logarithm; `result_.coefficients` has those.
    intercept_ : float
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only if the columns of `X` had names. Otherwise options call them x1, x2, ...
    """

    def predict(self, X: Any) -> NDArray[np.float64]:
        """Predict each row. One that lacks a value that the model needs gets NaN."""
        return self._predict(X, "predictions")

    @property
    def intercept_(self) -> float:
        return self._intercept()

    @property
    def coef_(self) -> NDArray[np.float64]:
        return self._slopes()

    def _encode_response(self, y: NDArray[Any], options: dict[str, Any]) -> NDArray[Any]:
        _require_family(options, "gaussian", "SieveClassifier")
        return y.astype(np.float64)


class SieveClassifier(ClassifierMixin, _Predictor):
    """A logistic model on the terms that `varsieve.select` chooses, with the same options.

    Attributes
    ----------
    result_ : varsieve.Selection
        The selected terms, their odds ratios and the rival models. Its event, 1, is `classes_[1]`.
    classes_ : ndarray of shape (2,)
    coef_ : ndarray of shape (1, n_features_in_)
        As for `SieveRegressor`, and infinite where a column separates the classes.
    intercept_ : ndarray of shape (1,)
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only if the columns of `X` had names. Otherwise options call them x1, x2, ...
    """

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """The log odds of `classes_[1]`. NaN where a value that the model needs is missing."""
        return self._predict(X, "log_odds")

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The probability of each class, or NaN likewise."""
        event = self._predict(X, "predictions")
        return np.column_stack([1 - event, event])

    def predict(self, X: Any) -> NDArray[Any]:
        """The likelier class. A row that lacks a needed value gets the commoner, with a warning."""
        log_odds = self.decision_function(X)
        is_event = np.where(np.isnan(log_odds), self._event_is_commoner, log_odds > 0)
        classes: NDArray[Any] = self.classes_[is_event.astype(int)]
        return classes

    @property
    def intercept_(self) -> NDArray[np.float64]:
        return np.array([self._intercept()])

    @property
    def coef_(self) -> NDArray[np.float64]:
        return self._slopes()[np.newaxis]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _encode_response(self, y: NDArray[Any], options: dict[str, Any]) -> NDArray[Any]:
        _require_family(options, "binomial", "SieveRegressor")
        check_classification_targets(y)
        if (kind := type_of_target(y, input_name="y")) != "binary":
            raise ValueError(f"Only binary classification is supported. The target is {kind}.")
        self.classes_, codes = np.unique(y, return_inverse=True)
        self._event_is_commoner = codes.mean() > 0.5
        return codes


class SieveSelector(SelectorMixin, _Sieve):
    """Keeps the columns of the model that `varsieve.select` chooses, with the same options.

    A column is kept if any selected term uses it, alone or in a product.

    Attributes
    ----------
    result_ : varsieve.Selection
        The selected terms, their coefficients and the rival models.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only if the columns of `X` had names. Otherwise options call them x1, x2, ...
    """

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self._model_places())
