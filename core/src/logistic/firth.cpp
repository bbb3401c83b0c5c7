#include "logistic/firth.hpp"

#include <cmath>

#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

double penalized_deviance(const LogisticFit& fit) {
  double total = fit.fitted().deviance();
  for (int j = 0; j < fit.factor().cols(); ++j) total -= 2 * std::log(std::abs(fit.factor()(j, j)));
  return total;
}

/// The score, in which each row gains half its leverage as an event and half as a non-event.
std::vector<double> modified_score(const Outcomes& outcomes, const LogisticFit& fit) {
  const Matrix& columns = fit.columns();
  const Fitted& fitted = fit.fitted();
  const int rows = columns.rows();
  const int size = columns.cols();
  const Matrix inverse = inverse_transposed(fit.factor(), size);
  Matrix residual(rows, 1);
  Matrix whitened(rows, 1);
  std::vector<double> weights(size);
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j <= i; ++j) weights[j] = inverse(i, j);
    whitened.fill_zero();
    add_combination(whitened.col(0), columns.columns(0, i + 1), weights.data(), rows);
    add_squares(residual.col(0), 1, whitened.col(0), rows);
  }
  for (int i = 0; i < rows; ++i) {
    const double leverage = residual(i, 0) * fitted.variance()[i];
    const double pull =
        std::copysign(leverage / std::sqrt(outcomes.weights()[i]), fitted.residual()[i]);
    residual(i, 0) = fitted.residual()[i] + pull * (fitted.miss()[i] - 0.5);
  }
  std::vector<double> score(size);
  add_cross_products({score.data(), 0, 1}, columns.columns(), residual.columns(), rows);
  return score;
}

}  // namespace

void solve_by_firth(const Outcomes& outcomes, LogisticFit& fit) {
  // The information is not this objective's Hessian, so convergence is only linear.
  constexpr int most_steps = 1000;
  constexpr double least_decrement = 1e-20;
  constexpr double rounding = 1e-13;
  const int size = fit.columns().cols();
  fit.move_to(std::vector<double>(size));
  double share = 1;
  for (int step = 0; step < most_steps; ++step) {
    const std::vector<double> score = modified_score(outcomes, fit);
    std::vector<double> change = score;
    fit.divide(change);
    const double decrement = dot(score.data(), change.data(), size);
    if (decrement < least_decrement) return;
    const std::vector<double> from = fit.coefficients();
    const double before = penalized_deviance(fit);
    const double noise = rounding * (std::abs(before) + size);
    // Where rounding hides any gain, the share that last worked goes on.
    if (decrement > 100 * noise) share = 1;
    for (;; share /= 2) {
      std::vector<double> to = from;
      add_scaled(to.data(), share, change.data(), size);
      fit.move_to(std::move(to));
      if (!(penalized_deviance(fit) > before - share * decrement / 2 + noise)) break;
    }
  }
}

}  // namespace varsieve
