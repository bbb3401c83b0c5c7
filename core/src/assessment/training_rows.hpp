#pragma once

#include <cmath>
#include <optional>

#include "assessment/resampling.hpp"
#include "tuning/fold_moments.hpp"

namespace varsieve {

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

}  // namespace varsieve
