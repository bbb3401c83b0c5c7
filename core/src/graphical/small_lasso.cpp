#include "graphical/small_lasso.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/kernels.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// One pass of coordinate descent. Returns the largest move.
VARSIEVE_KERNEL double descend_once(Columns<const double> gram, const double* penalties,
                                    double* coefficients, double* slopes) {
  double largest = 0;
  for (int j = 0; j < gram.count; ++j) {
    const double free = coefficients[j] + slopes[j];
    const double shrunk = free - std::clamp(free, -penalties[j], penalties[j]);
    const double move = shrunk - std::exchange(coefficients[j], shrunk);
    if (move == 0) continue;
    largest = std::max(largest, std::abs(move));
    const double* column = gram[j];
    for (int i = 0; i < gram.count; i += simd::width)
      *simd::at(slopes + i) -= move * *simd::at(column + i);
  }
  return largest;
}

}  // namespace

void SmallLasso::resize(int size) {
  gram.reshape(size, size);
  targets.resize(size);
  penalties.resize(size);
  coefficients.resize(size);
}

void SmallLasso::measure_slopes() {
  slopes_.assign(simd::padded(gram.rows()), 0);
  add_combination(slopes_.data(), gram.columns(), coefficients.data(), gram.rows());
  for (int i = 0; i < gram.rows(); ++i) slopes_[i] = targets[i] - slopes_[i];
}

void SmallLasso::solve(double tolerance) {
  // Descent crawls if G is ill-conditioned, so it gets the time of about one factorization.
  const int passes = 12 + gram.cols() / 4;
  constexpr int most_rounds = 200;
  for (int round = 0; round < most_rounds; ++round) {
    measure_slopes();
    for (int pass = 0; pass < passes; ++pass) {
      if (descend_once(gram.columns(), penalties.data(), coefficients.data(), slopes_.data()) <=
          tolerance)
        return;
    }
    step_on_support();
  }
}

/// Newton's step with the signs fixed, as far as the first coefficient that it takes to zero.
void SmallLasso::step_on_support() {
  std::vector<int> support;
  std::vector<double> step;
  for (int i = 0; i < gram.cols(); ++i) {
    if (coefficients[i] == 0) continue;
    support.push_back(i);
    step.push_back(slopes_[i] - std::copysign(penalties[i], coefficients[i]));
  }
  const int size = static_cast<int>(support.size());
  Matrix factor(size, size);
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i <= j; ++i) factor(i, j) = gram(support[i], support[j]);
  }
  if (!cholesky(factor, 0)) return;
  solve_upper_transposed(factor, step);
  solve_upper(factor, step);
  double length = 1;
  for (int i = 0; i < size; ++i) {
    const double to_zero = -coefficients[support[i]] / step[i];
    if (to_zero > 0) length = std::min(length, to_zero);
  }
  for (int i = 0; i < size; ++i) coefficients[support[i]] += length * step[i];
}

}  // namespace varsieve
