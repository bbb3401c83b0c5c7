#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "varsieve/context.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/options.hpp"
#include "varsieve/shard.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

/// The options of `assess`. The front ends show those of `selection` beside the others.
struct AssessmentOptions {
  /// What the procedures share, as `select` takes it. Its method and criterion serve if none are
  /// listed below. Its folds are the inner ones, and its groups stay whole in every resample.
  Options selection = {};
  std::vector<std::string> method = {};
  std::vector<std::string> criterion = {};
  std::string resample = "cv";
  int folds = 10;
  std::optional<int> repeats = {};
  std::optional<double> test_share = {};
  std::optional<std::string> strata = {};
  std::vector<std::string> fold_column = {};
  double threshold = 0.75;

  void describe(auto& field) {
    field.group("Procedures");
    field("method", method,
          "A method of select, with any options of its own, as in \"lasso criterion=cv\". Several "
          "are compared on the same resamples. auto if unset.");
    field("criterion", criterion, OneOf(criterion_names()),
          "How each method ranks models. Several are compared. auto if unset.");
    field.group("Resampling");
    field("resample", resample, OneOf{"cv", "loo", "holdout", "bootstrap", "halves"},
          "Leave out folds, single rows or one share of the rows, or draw rows with replacement. "
          "halves is stability selection.");
    field("folds", folds, Between{2, limits::resamples}, "The number of folds.");
    field("repeats", repeats, Between{1, limits::resamples},
          "How many times to deal or draw the rows. If unset, 1, but 200 for the bootstrap and 50 "
          "for halves.");
    field(
        "test_share", test_share, Between{0, 1},
        "The share of the rows that are held out (0.25 if unset), or under loo left out in turn.");
    field("groups", selection.groups,
          "A column, such as the patient, whose rows are fitted or held out together.");
    field("strata", strata,
          "A column whose values, or fifths if it has over 20, are spread evenly over the folds.");
    field("fold_column", fold_column,
          "A column that gives each row's fold or, for the bootstrap, how often it is drawn. One "
          "for each repeat.");
    field("threshold", threshold, Between{0.51, 1},
          "Under halves, a term is stable if this share of them choose it.");
    field("inner_folds", selection.folds, Between{2, limits::resamples},
          "The folds with which the criterion cv tunes, inside each resample.");
    borrow(selection, field, [](std::string_view /*group*/, std::string_view name) {
      return !is_among(name, {"method", "criterion", "top", "all_sizes", "resample", "folds",
                              "repeats", "groups", "test_share"});
    });
  }
};

/// A mean loss, or an AUC.
struct ErrorEstimate {
  /// A procedure's name, or `intercept` for the baseline.
  std::string method;
  /// `squared` or `absolute`; for a binary response `log`, `brier`, `misclassification` or `auc`.
  std::string loss;
  /// `training`, `cv`, `loo`, `holdout` or `halves`; for the bootstrap `optimism_corrected`,
  /// `out_of_bag`, `632` and `632plus`.
  std::string estimator;
  double value = 0;
  /// From the spread between rows, or groups. It ignores that the fits share rows.
  double se = 0;
  /// For a paired difference: the method whose estimate was taken off.
  std::string against = {};
};

/// How often the resamples chose a term.
struct TermFrequency {
  std::string term;
  double frequency = 0;
  /// Whether the model from all rows has it.
  bool selected = false;
};

/// What one procedure chose, on all rows and on the resamples.
struct Stability {
  std::string method;
  std::vector<std::string> selected;
  /// The commonest first. Terms that nothing chose are left out.
  std::vector<TermFrequency> frequencies = {};
  /// The share of the resamples that chose just the `selected` terms.
  double same_model = 0;
  int distinct_models = 0;
  double mean_size = 0;
  /// Resamples that it could not fit, in which the baseline stood in.
  int unfitted = 0;
  /// Under `halves`: the terms that reach the threshold, and a bound on the expected number of
  /// false ones among them.
  std::vector<std::string> stable = {};
  std::optional<double> false_selection_bound = {};
};

struct Assessment {
  std::vector<std::string> responses;
  /// For a logistic model, the response's two values, the event last.
  std::vector<std::string> classes;
  std::string resample;
  /// The estimator to go by, which is also that of the differences.
  std::string estimator;
  /// Resamples in each repeat, repeats, and those resamples that were finished.
  int folds = 0;
  int repeats = 0;
  int resamples = 0;
  std::size_t rows_used = 0;
  /// Rows that were held out at least once.
  std::size_t rows_scored = 0;
  std::vector<ErrorEstimate> estimates;
  /// Each procedure less the baseline, and less each earlier procedure.
  std::vector<ErrorEstimate> differences;
  std::vector<Stability> procedures;
  double threshold = 0;
  std::vector<Note> notes;
};

/// Estimates how well selection procedures predict, by running the whole of each again on every
/// resample. If `test` has columns, the models from all of `data` are scored on its rows instead.
/// Throws `InputError` if the data or options cannot be used.
Assessment assess(const Dataset& data, const AssessmentOptions& options = {},
                  const Context& context = {}, const Dataset& test = {}, const List& shards = {});

/// Fits one shard's resamples, but for any that `earlier` has, and returns them all as plain data.
/// Given those of every shard, `assess` only fits all rows and scores. It fits any that are
/// lacking.
Value assess_shard(const Dataset& data, const AssessmentOptions& options, Shard shard,
                   const Context& context = {}, const List& earlier = {});

}  // namespace varsieve
