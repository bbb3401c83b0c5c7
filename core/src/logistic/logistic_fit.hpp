#pragma once

#include <span>
#include <vector>

#include "logistic/outcomes.hpp"
#include "model/subset.hpp"

namespace varsieve {

/// Maximum likelihood by Newton's method, for one set of columns after another.
///
/// Where classes are separated there is no maximum, and the deviance is its limit.
class LogisticFit {
 public:
  enum class Goal {
    /// A lower bound that is close enough to prune with.
    bound,
    /// The deviance, to well within the tolerance for ties.
    deviance,
    /// Also the coefficients, or under separation ones that give the limiting probabilities.
    coefficients,
  };

  /// A unit column is dependent if others leave it no longer than `tolerance`.
  LogisticFit(const Outcomes& outcomes, double tolerance);

  /// Makes room for so many unit columns after the intercept's, which the caller fills.
  Columns<double> load(int count);
  /// `start` is any linear predictor near the answer. It need not be one that the columns can make.
  void solve(const double* start, Goal goal);

  Fit fit() const { return {deviance_, columns_.cols()}; }
  double least() const { return least_; }
  /// The intercept and the independent columns, and which of those loaded each is, or -1.
  const Matrix& columns() const { return columns_; }
  const std::vector<int>& sources() const { return sources_; }
  const std::vector<double>& coefficients() const { return coefficients_; }
  /// The last point evaluated, the Newton step from it, and the triangular factor of its Hessian.
  const Fitted& fitted() const { return now_; }
  const double* step() const { return step_.col(0); }
  const Matrix& factor() const { return factor_; }
  /// Multiplies `b` by the inverse of that Hessian.
  void divide(std::span<double> b) const;
  /// Moves to these coefficients, and factors the Hessian there.
  void move_to(std::vector<double> coefficients);
  /// In units of about a nanosecond.
  double work() const { return work_; }

 private:
  void weigh_columns();
  void factor_hessian();
  void remove_dependent_columns();
  /// Sets the step, and the change of coefficients that it stands for.
  void find_step(bool from_outside);
  void restart();
  void try_step(double share);
  void accept_step(double share);
  bool descend(bool may_stride);

  const Outcomes& outcomes_;
  double tolerance_;
  Matrix columns_;
  std::vector<int> sources_;
  bool known_independent_ = false;
  std::vector<double> coefficients_;
  std::vector<double> change_;
  Fitted now_;
  Fitted next_;
  Matrix step_;
  Matrix roots_;
  Matrix weighted_;
  Matrix factor_;
  double deviance_ = 0;
  double least_ = 0;
  double work_ = 0;
};

}  // namespace varsieve
