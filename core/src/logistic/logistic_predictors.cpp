#include "logistic/logistic_predictors.hpp"

#include <cmath>
#include <stdexcept>

namespace varsieve {

LogisticPredictors::LogisticPredictors(const Design& design, std::unique_ptr<RowPredictors> rows)
    : Predictors(rows->blocks(), rows->standardization()),
      rows_(std::move(rows)),
      outcomes_(design, 1 / design.total_weight()),
      now_(outcomes_.null()),
      intercept_(dot(now_.predictor(), outcomes_.intercept(), outcomes_.rows())) {
  cross_ = rows_->cross();
  null_loss_ = now_.deviance();
  anchor();
}

double LogisticPredictors::mean_variance() const {
  return dot(now_.variance(), outcomes_.weights(), rows());
}

void LogisticPredictors::anchor() {
  variances_.assign(now_.variance(), now_.variance() + rows());
  anchor_variance_ = mean_variance();
}

void LogisticPredictors::hold(std::span<const int> held, int first_new, Columns<double> out) {
  constexpr int panel = 24;
  rows_->keep(held);
  std::vector<double> weighted_intercept(rows());
  varsieve::multiply(weighted_intercept.data(), outcomes_.intercept(), variances_.data(), rows());
  Matrix weighted;
  for (int done = 0; done < out.count; done += panel) {
    weighted.reshape(rows(), std::min(panel, out.count - done));
    for (int j = 0; j < weighted.cols(); ++j) {
      double* column = weighted.col(j);
      rows_->copy_kept(first_new + done + j, column);
      varsieve::multiply(column, variances_.data(), rows());
      add_scaled(column, -dot(column, outcomes_.intercept(), rows()) / anchor_variance_,
                 weighted_intercept.data(), rows());
    }
    rows_->multiply_kept({out[done], out.stride, weighted.cols()}, 0,
                         first_new + done + weighted.cols(), weighted.columns());
  }
}

void LogisticPredictors::estimate(std::span<const int> /*held*/,
                                  std::span<const double> /*coefficients*/, double slack,
                                  GradientEstimate& out) {
  rows_->estimate_products(now_.residual(), slack, out);
}

void LogisticPredictors::move_to(std::span<const double> coefficients) {
  // Newton's method, with steps short enough to be safe, until the score is rounding error.
  constexpr int most_steps = 200;
  constexpr double least_score = 1e-13;
  standardize(now_.predictor(), outcomes_.intercept(), rows(), 0, 0, intercept_);
  rows_->add_kept(now_.predictor(), coefficients);
  double longest = 1;
  double last = 0;
  for (int step = 0; step < most_steps; ++step) {
    outcomes_.evaluate(now_);
    const double score = dot(now_.residual(), outcomes_.intercept(), rows());
    if (std::abs(score) <= least_score) return;
    longest *= score * last < 0 ? 0.5 : 1.2;
    last = std::clamp(score / mean_variance(), -longest, longest);
    intercept_ += last;
    add_scaled(now_.predictor(), last, outcomes_.intercept(), rows());
  }
}

void LogisticPredictors::find_gradient(std::span<double> gradient, int first) const {
  rows_->multiply_kept({gradient.data() + first, 0, 1}, first, static_cast<int>(gradient.size()),
                       {now_.residual(), 0, 1});
}

void LogisticPredictors::multiply(std::span<const int> /*columns*/,
                                  std::span<const double> /*values*/, std::span<double> /*out*/) {
  throw std::logic_error("A logistic model has no fixed products of its columns.");
}

}  // namespace varsieve
