#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "varsieve/context.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/model.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

/// A model in a list of the best. Here and below, a logistic model has its deviance in `rss`.
struct RankedModel {
  std::vector<std::string> terms;
  double rss = 0;
  double criterion = 0;
};

/// One move of a stepwise search, and the model after it.
struct Step {
  bool added = true;
  std::string term;
  int size = 0;
  double rss = 0;
  double criterion = 0;
  /// The partial F statistic, or the fall in deviance. The search chose the term, so it does not
  /// follow the usual distribution.
  double f = 0;
};

struct Coefficient {
  std::string name;
  double value = 0;
};

/// The values of a method's parameters that give a model.
struct Tuning {
  std::optional<double> lambda = {};
  std::optional<double> delta = {};
  std::optional<double> gamma = {};
  std::optional<double> alpha_in = {};
  std::optional<double> alpha_out = {};
};

/// The cross-validated error at one setting of a method.
struct CvPoint {
  /// The size of the model that the setting gives on all rows.
  int size = 0;
  Tuning tuning;
  /// The mean squared error or deviance, and its standard error from the spread between folds.
  double error = 0;
  double se = 0;
};

/// Where one start of a stochastic search stood after scoring so many models.
struct TracePoint {
  /// Counted from 1.
  int start = 0;
  double models_scored = 0;
  double current = 0;
  double best = 0;
};

/// What a stochastic search did. Other methods leave it empty.
struct SearchLog {
  int starts = 0;
  /// How many of them reached the best value. If few did, more starts may find a better one.
  int starts_at_best = 0;
  double models_scored = 0;
  /// Of the first ten starts, thinned to about a hundred points each.
  std::vector<TracePoint> trace = {};
  /// As counted, in units of about a nanosecond. Exact search counts its own too.
  double work = 0;
};

/// One of several responses, fitted on the selected terms.
struct ResponseFit {
  std::string name;
  /// In the order of `Selection::coefficients`.
  std::vector<double> coefficients;
  double rss = 0;
  /// NaN for a constant response.
  double r_squared = 0;
};

/// What a criterion for several responses adds to a selection.
struct JointFit {
  /// Of the errors, in the responses' own units, without those that are constant or repeat another.
  SparseMatrix precision;
  /// The graphical lasso's penalty, which is zero for a classical criterion.
  double penalty = 0;
  /// For each column of the model matrix.
  double charge = 0;
  int models_judged = 0;
};

/// With several responses, `response` and `coefficients` are those of the first, each `rss` is the
/// sum over all, and `r_squared` is their mean.
struct Selection {
  std::string response;
  /// Term names in input order, products last.
  std::vector<std::string> selected;
  /// In the data's own units, `(Intercept)` first. Infinite where classes are separated, although
  /// `model` then has finite ones that give the limiting probabilities.
  std::vector<Coefficient> coefficients;
  std::string method;
  std::string criterion_name;
  double criterion = 0;
  double rss = 0;
  double r_squared = 0;
  std::size_t rows_used = 0;
  /// Rows of the table that were left out, counted from 0.
  std::vector<std::size_t> rows_left_out;
  /// How many terms the search chose among, and what it asked of a model.
  int candidates = 0;
  std::vector<std::string> kept;
  std::string heredity;
  int min_size = 0;
  int max_size = 0;
  /// Whether no model that the options allow is better. It covers `top` and `by_size` too.
  bool proved_best = false;
  /// No allowed model has a better criterion value than this. Only exact search gives one.
  std::optional<double> bound;
  /// Best first.
  std::vector<RankedModel> top;
  /// Smallest first. Empty without `all_sizes`.
  std::vector<RankedModel> by_size;
  std::vector<Step> steps;
  SearchLog search;
  Tuning tuning;
  /// Whether coefficients and RSS are those of a penalised fit, rather than least squares.
  bool penalized = false;
  /// Simplest first. Empty unless the criterion is `cv`.
  std::vector<CvPoint> cv;
  /// From Li and Lin's procedure only. They ignore the selection.
  std::vector<Coefficient> standard_errors;
  /// For a logistic model: the rows with the event, the terms or levels that separate the classes,
  /// and whether the coefficients are Firth's.
  std::size_t events = 0;
  std::vector<std::string> separating;
  bool firth = false;
  /// Empty unless there are several.
  std::vector<ResponseFit> responses;
  /// Set for several responses, and for one under HGIC.
  std::optional<JointFit> joint;
  Model model;
  std::vector<Note> notes;
};

/// Chooses the terms of a linear or logistic model. Throws `InputError` if the data or options
/// cannot be used.
Selection select(const Dataset& data, const Options& options = {}, const Context& context = {});

}  // namespace varsieve
