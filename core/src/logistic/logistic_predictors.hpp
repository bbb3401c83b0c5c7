#pragma once

#include "logistic/outcomes.hpp"
#include "predictors/row_predictors.hpp"

namespace varsieve {

/// Logistic regression as path solvers see it, with the intercept profiled out. The products of
/// columns are the Hessian at an *anchor*, which need only be near the present fit. Gradients are
/// those of the present fit itself, and the loss is its deviance over the total weight.
class LogisticPredictors final : public Predictors {
 public:
  LogisticPredictors(const Design& design, std::unique_ptr<RowPredictors> rows);

  bool is_small() const override { return rows_->is_small(); }
  void hold(std::span<const int> held, int first_new, Columns<double> out) override;
  void estimate(std::span<const int> held, std::span<const double> coefficients, double slack,
                GradientEstimate& out) override;
  void confirm(int block, GradientEstimate& estimate) override { rows_->confirm(block, estimate); }

  void multiply(std::span<const int> columns, std::span<const double> values,
                std::span<double> out) override;

  int rows() const { return outcomes_.rows(); }
  /// Moves the present fit to these coefficients of the held columns, and their best intercept.
  void move_to(std::span<const double> coefficients);
  double loss() const { return now_.deviance(); }
  /// The log odds at the columns' means.
  double intercept() const { return intercept_; }
  /// Sets the gradient of the held columns from `first`.
  void find_gradient(std::span<double> gradient, int first) const;
  /// Makes the present fit the anchor. Products that were taken before must be taken again.
  void anchor();
  /// The present fit's mean variance over the anchor's, which is how far the Hessian has shrunk.
  double shrinkage() const { return mean_variance() / anchor_variance_; }

 private:
  double mean_variance() const;

  std::unique_ptr<RowPredictors> rows_;
  Outcomes outcomes_;
  Fitted now_;
  double intercept_ = 0;
  std::vector<double> variances_;
  double anchor_variance_ = 0;
};

}  // namespace varsieve
