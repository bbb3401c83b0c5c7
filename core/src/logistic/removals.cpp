#include "logistic/removals.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// Room for the rounding of a Hessian that may have lost half its digits.
constexpr double trusted_share = 0.99;

/// The root of the largest x' H^-1 x, where H^-1 is the Gram matrix of `spread`.
double largest_reach(const Matrix& columns, const Matrix& spread, const double* weights) {
  double largest = 0;
  std::vector<double> slopes(spread.cols());
  Matrix sums;
  for (int first = 0; first < columns.rows(); first += RowSet::block) {
    const int rows = std::min(RowSet::block, columns.rows() - first);
    Columns<const double> block = columns.columns();
    block.first += first;
    sums.reshape(rows, 2);
    sums.fill_zero();
    for (int i = 0; i < spread.rows(); ++i) {
      for (int j = 0; j < spread.cols(); ++j) slopes[j] = spread(i, j);
      std::fill_n(sums.col(0), rows, 0.0);
      add_combination(sums.col(0), block, slopes.data(), rows);
      add_squares(sums.col(1), 1, sums.col(0), rows);
    }
    for (int i = 0; i < rows; ++i) largest = std::max(largest, sums(i, 1) / weights[first + i]);
  }
  return std::sqrt(largest);
}

}  // namespace

std::vector<double> bound_removals(const LogisticFit& fit, const Outcomes& outcomes, double& work) {
  const int size = fit.fit().df;
  std::vector<double> least(size, fit.least());
  if (fit.fitted().separates() || fit.least() <= outcomes.exact_loss()) return least;
  const Matrix spread = inverse_transposed(fit.factor(), size);
  const double reach = largest_reach(fit.columns(), spread, outcomes.weights());
  work += outcomes.rows() * size * (size / 16.0 + 1);
  // The Hessian is that of a point which the last Newton step, of this length, led away from.
  const double step =
      std::sqrt(std::abs(dot(fit.step(), fit.fitted().residual(), outcomes.rows())));
  for (int j = 1; j < size; ++j) {
    const double error = std::sqrt(dot(spread.col(j), spread.col(j), size));
    const double distance = std::abs(fit.coefficients()[j]) / error - step;
    const double slope = -std::expm1(-reach * distance) / reach;
    const double rise = 2 * (trusted_share * (distance - slope) / reach - step * distance);
    if (slope > step) least[j] = std::max(least[j], fit.fitted().deviance() + rise);
  }
  return least;
}

}  // namespace varsieve
