#include "graphical/column_lasso.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

using simd::at;
using simd::Lanes;

/// No slack is asked below this, which is a little above the rounding of a product with W.
constexpr double least_slack = 1e-15;

/// out = matrix times `weights`
VARSIEVE_KERNEL void combine_columns(double* out, const Matrix& matrix,
                                     std::span<const SparseEntry> weights) {
  constexpr std::size_t together = 6;
  const int rows = matrix.rows();
  std::fill_n(out, simd::padded(rows), 0.0);
  for (std::size_t first = 0; first < weights.size(); first += together) {
    std::array<const double*, together> columns{};
    std::array<double, together> factors{};
#pragma GCC unroll 6
    for (std::size_t k = 0; k < together; ++k) {
      const bool exists = first + k < weights.size();
      columns[k] = matrix.col(weights[exists ? first + k : first].row);
      factors[k] = exists ? weights[first + k].value : 0;
    }
    for (int i = 0; i < rows; i += simd::width) {
      Lanes sum = *at(out + i);
#pragma GCC unroll 6
      for (std::size_t k = 0; k < together; ++k) sum += factors[k] * *at(columns[k] + i);
      *at(out + i) = sum;
    }
  }
}

/// Lists the rows at which `a` and `b` differ by more than `factor` times the threshold.
VARSIEVE_KERNEL void list_distant(std::vector<int>& rows, const double* a, const double* b,
                                  std::span<const double> thresholds, double factor) {
  rows.clear();
  for (int i = 0; i < std::ssize(thresholds); i += simd::width) {
    const Lanes difference = *at(a + i) - *at(b + i);
    const Lanes limit = factor * *at(&thresholds[i]);
    const auto beyond = (difference > limit) | (-difference > limit);
    if ((beyond[0] | beyond[1] | beyond[2] | beyond[3]) == 0) continue;
    for (int lane = 0; lane < simd::width; ++lane) {
      if (beyond[lane] != 0) rows.push_back(i + lane);
    }
  }
}

bool is_earlier(const SparseEntry& a, const SparseEntry& b) {
  return a.row < b.row;
}

double allowed_error(double slack, double variance) {
  return std::max(slack * std::clamp(variance, 0.0, 1.0), least_slack);
}

}  // namespace

ColumnLasso::ColumnLasso(const GraphProblem& problem, Matrix& covariance,
                         const std::vector<int>& unwritten)
    : problem_(problem),
      covariance_(covariance),
      unwritten_(unwritten),
      thresholds_(problem.roots) {
  thresholds_.resize(simd::padded(problem.size()));
}

void ColumnLasso::solve(const Column& column, double slack) {
  constexpr int most_rounds = 100;
  double variance = residual_variance(column.regression, covariance_.col(column.index));
  for (int round = 0; round < most_rounds; ++round) {
    const double allowed = allowed_error(slack, variance);
    fit_support(column, allowed / 4);
    combine_columns(column.fitted, covariance_, column.regression);
    const double worst = admit_violators(column);
    variance = residual_variance(column.regression, column.fitted);
    if (worst <= allowed && (variance > 0 || allowed == least_slack)) return;
  }
}

bool ColumnLasso::is_solved(const Column& column, double slack) {
  const double variance = residual_variance(column.regression, column.fitted);
  const double* targets = problem_.correlation.col(column.index);
  double worst = 0;
  for (const auto& [row, value] : column.regression) {
    const double penalty = problem_.roots[row] * problem_.roots[column.index];
    worst = std::max(worst,
                     std::abs(targets[row] - column.fitted[row] - std::copysign(penalty, value)));
  }
  return variance > 0 && worst <= allowed_error(slack, variance);
}

/// Solves the lasso among the variables that the regression already has.
void ColumnLasso::fit_support(const Column& column, double slack) {
  SparseColumn& regression = column.regression;
  const int size = static_cast<int>(regression.size());
  if (size == 0) return;
  lasso_.resize(size);
  for (int j = 0; j < size; ++j) {
    const auto [used, value] = regression[j];
    refresh(covariance_, used, unwritten_);
    const double* source = covariance_.col(used);
    for (int i = 0; i <= j; ++i) lasso_.gram(i, j) = source[regression[i].row];
    lasso_.targets[j] = problem_.correlation(used, column.index);
    lasso_.penalties[j] = problem_.roots[used] * problem_.roots[column.index];
    lasso_.coefficients[j] = value;
  }
  mirror(lasso_.gram);
  lasso_.solve(slack);
  for (int j = 0; j < size; ++j) regression[j].value = lasso_.coefficients[j];
  std::erase_if(regression, [](const SparseEntry& entry) { return entry.value == 0; });
}

/// Takes one step of coordinate descent in each other variable that calls for one, and returns the
/// longest.
double ColumnLasso::admit_violators(const Column& column) {
  SparseColumn& regression = column.regression;
  const double* targets = problem_.correlation.col(column.index);
  const double root = problem_.roots[column.index];
  thresholds_[column.index] = infinity;
  for (const SparseEntry& entry : regression) thresholds_[entry.row] = infinity;
  list_distant(violators_, targets, column.fitted, thresholds_, root);
  thresholds_[column.index] = root;
  for (const SparseEntry& entry : regression) thresholds_[entry.row] = problem_.roots[entry.row];

  const auto old_size = std::ssize(regression);
  double longest = 0;
  for (const int row : violators_) {
    const double slope = targets[row] - column.fitted[row];
    const double excess = std::abs(slope) - root * problem_.roots[row];
    if (excess <= 0) continue;
    longest = std::max(longest, excess);
    regression.push_back({row, std::copysign(excess, slope)});
    refresh(covariance_, row, unwritten_);
    add_scaled(column.fitted, regression.back().value, covariance_.col(row), problem_.size());
  }
  std::inplace_merge(regression.begin(), regression.begin() + old_size, regression.end(),
                     is_earlier);
  return longest;
}

}  // namespace varsieve
