#pragma once

#include <vector>

#include "logistic/logistic_fit.hpp"
#include "predictors/standardization.hpp"

namespace varsieve {

/// A logistic model in the data's own units.
struct LogisticEstimate {
  /// A column that earlier ones determine has NaN. Under separation these are large, finite values
  /// that give the limiting probabilities.
  LinearFit fit;
  /// The same, but infinite where separation leaves no bound, and NaN where it leaves no estimate.
  LinearFit limits;
  /// How many rows have a probability of 0 or 1 in the limit.
  int separated_rows = 0;
};

/// Fits logistic models to the rows of a design, each from where the last one ended.
class LogisticRefit {
 public:
  explicit LogisticRefit(const Design& design);
  LogisticRefit(const LogisticRefit&) = delete;
  LogisticRefit& operator=(const LogisticRefit&) = delete;

  const Outcomes& outcomes() const { return outcomes_; }
  /// The deviance of a completely separated model is `outcomes().exact_loss()`.
  Fit quality(const Subset& terms);
  /// No model of some of `terms` has a smaller deviance.
  double floor(const Subset& terms);
  /// Finite, as `LogisticEstimate::fit` is.
  LinearFit fit(const Subset& terms);
  LogisticEstimate estimate(const Subset& terms);
  /// Firth's (1993) fit, which maximises the likelihood times Jeffreys' prior, and is finite.
  LinearFit fit_by_firth(const Subset& terms);
  /// Of the latest fit: the inverse of its information, for the intercept and then its columns.
  /// The row and column of a coefficient that is NaN are zero.
  Matrix covariance();

 private:
  void solve(std::vector<int> columns, LogisticFit::Goal goal);
  /// From coefficients of the columns of the latest fit.
  LinearFit restore(std::span<const double> coefficients) const;

  const Design& design_;
  Outcomes outcomes_;
  LogisticFit solver_;
  std::vector<int> columns_;
  std::vector<double> lengths_;
};

}  // namespace varsieve
