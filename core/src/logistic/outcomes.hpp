#pragma once

#include <cmath>
#include <vector>

#include "data/design.hpp"

/// Like a design's columns, every vector here is multiplied by the roots of the rows' weights, so
/// that plain inner products are the weighted ones.
namespace varsieve {

/// Finite even for a probability of 0 or 1, as a fold with one class has.
double log_odds_of(double probability);
inline double probability_of(double log_odds) {
  return 1 / (1 + std::exp(-log_odds));
}

/// What a linear predictor makes of each row.
class Fitted {
 public:
  explicit Fitted(int rows = 0) : cells_(rows, 4) {}

  double* predictor() { return cells_.col(0); }
  const double* predictor() const { return cells_.col(0); }
  /// The outcome less its probability.
  const double* residual() const { return cells_.col(1); }
  /// These two hold no weights: the variance p(1 - p), and the probability of the other outcome.
  const double* variance() const { return cells_.col(2); }
  const double* miss() const { return cells_.col(3); }
  double deviance() const { return deviance_; }
  /// Whether every row lies on its own side of zero, which proves complete separation.
  bool separates() const { return separates_; }

 private:
  friend class Outcomes;

  Matrix cells_;
  double deviance_ = 0;
  bool separates_ = false;
};

/// What a Newton step says of the least deviance of its model.
struct Forecast {
  /// The minimum of the quadratic approximation.
  double deviance = 0;
  /// About how wrong that may be: the size of the cubic term.
  double error = 0;
  /// A lower bound, or minus infinity if the step is too long to give one.
  double least = 0;
};

/// The binary response of a design, and the likelihood of any linear predictor for it.
class Outcomes {
 public:
  /// The design's weights are multiplied by `weight_unit`.
  Outcomes(const Design& design, double weight_unit);

  int rows() const { return cells_.rows(); }
  /// The intercept's column, at unit length, and the length that it had.
  const double* intercept() const { return cells_.col(0); }
  double intercept_length() const { return intercept_length_; }
  const double* weights() const { return cells_.col(1); }
  /// The fit of the intercept alone.
  const Fitted& null() const { return null_; }
  /// The deviance that stands for zero. A power of two, so that adding a charge and taking it off
  /// again leaves it as it was, and separated models tie.
  double exact_loss() const;
  /// A row's log odds of its own outcome.
  double margin(int row, const double* predictor) const { return cells_(row, 2) * predictor[row]; }
  /// The most that adding `column` to a predictor moves any row's log odds.
  double largest_move(const double* column) const;

  /// Brings the rest of `fitted` into line with its predictor.
  void evaluate(Fitted& fitted) const;
  /// `step` leads from `from` to the minimum of its quadratic approximation over some model.
  Forecast forecast(const Fitted& from, const double* step) const;

 private:
  /// The intercept, the weights, and what turns a predictor into a margin.
  Matrix cells_;
  double intercept_length_;
  Fitted null_;
};

}  // namespace varsieve
