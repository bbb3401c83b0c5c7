#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "assessment/losses.hpp"
#include "assessment/procedures.hpp"
#include "assessment/resampling.hpp"
#include "selection/procedure.hpp"
#include "tuning/fold_moments.hpp"

namespace varsieve {

/// What a procedure made of one resample.
struct Rerun {
  /// Nothing if it could not be fitted.
  std::optional<FittedModel> fitted = {};
  /// Why not.
  std::string obstacle = {};
};

/// The rows that each resample of a round fits, as a design. On tall linear data one pass gives the
/// moments of every fold, and a resample is the total less its own.
class TrainingRows {
 public:
  /// `wants_moments` says whether any procedure will be able to use them.
  TrainingRows(const Design& design, const Round& round, bool wants_moments, Job& job);

  /// Whether all that `options` do can be done from moments.
  static bool suit_moments(const Design& design, const Options& options);

  /// Known by its moments, if those give the same fit as its rows. A negative fold has all rows.
  std::optional<Design> summarized(int fold, Job& job) const;
  Design resampled(int fold) const { return design_.resampled(round_.counts(fold), 1); }
  /// About how many numbers it holds.
  double cells() const {
    return moments_ ? (by_row_ ? 2 : round_.size() + 2) * std::pow(design_.columns(), 2) : 0;
  }

 private:
  const Design& design_;
  const Round& round_;
  std::optional<FoldMoments> moments_;
  /// Whether folds are too small or too many for each to have moments of its own.
  bool by_row_ = false;
};

Rerun rerun(const Design& training, const Options& options, Job& job);

/// For some rows of the design that it was fitted to a resample of. Adds to `unseen` the rows in
/// which the average level stood in for one that the resample lacked.
std::vector<double> predict_rows(const FittedModel& fitted, const Design& design,
                                 std::span<const int> rows, int& unseen, Job& job);
/// For all rows of the design that it was fitted to.
std::vector<double> fitted_values(const FittedModel& fitted, const Design& design, Job& job);

/// The intercept alone.
class Baseline {
 public:
  explicit Baseline(const Truth& truth);

  /// What it predicts for each response, from one resample.
  std::vector<double> levels(const Round& round, int fold) const;
  /// So many rows of the prediction from all rows, or of those levels.
  std::vector<double> predict(std::size_t rows) const;
  static std::vector<double> for_rows(std::span<const double> levels, std::size_t rows);

 private:
  const Truth& truth_;
  /// For each response, the weighted sum of its differences from its first value.
  std::vector<double> sums_;
};

}  // namespace varsieve
