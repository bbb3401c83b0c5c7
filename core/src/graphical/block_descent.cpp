#include "graphical/block_descent.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

using simd::at;
using simd::Lanes;

constexpr int rows_written_together = 8;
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

/// Copies `from` over `to`, and returns the largest change.
VARSIEVE_KERNEL double overwrite(double* to, const double* from, int rows) {
  Lanes most = {};
  Lanes least = {};
  for (int i = 0; i < rows; i += simd::width) {
    const Lanes change = *at(from + i) - *at(to + i);
    most = change > most ? change : most;
    least = change < least ? change : least;
    *at(to + i) = *at(from + i);
  }
  most = -least > most ? -least : most;
  return std::max({most[0], most[1], most[2], most[3]});
}

/// The variance that a regression leaves of a variable, whose covariances with the others are
/// given.
double residual_variance(const SparseColumn& regression, const double* covariances) {
  double variance = 1;
  for (const auto& [row, value] : regression) variance -= value * covariances[row];
  return variance;
}

bool is_earlier(const SparseEntry& a, const SparseEntry& b) {
  return a.row < b.row;
}

}  // namespace

DescentState cold_state(const GraphProblem& problem) {
  const int size = problem.size();
  double kept = 0;
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i < j; ++i) {
      const double magnitude = std::abs(problem.correlation(i, j));
      const double excess = magnitude - problem.roots[i] * problem.roots[j];
      if (excess > kept * magnitude) kept = excess / magnitude;
    }
  }
  DescentState state{problem.correlation, std::vector<SparseColumn>(size)};
  for (int j = 0; j < size; ++j) {
    scale(state.covariance.col(j), kept, size);
    state.covariance(j, j) = 1;
  }
  return state;
}

BlockDescent::BlockDescent(const GraphProblem& problem, DescentState& state)
    : problem_(problem),
      covariance_(state.covariance),
      regressions_(state.regressions),
      fitted_(simd::padded(problem.size())),
      thresholds_(problem.roots) {
  thresholds_.resize(fitted_.size());
}

std::optional<double> BlockDescent::sweep(double slack, Job& job) {
  const int size = problem_.size();
  double largest = 0;
  for (first_unwritten_ = 0; first_unwritten_ < size && !job.should_stop();) {
    const int end = std::min(first_unwritten_ + rows_written_together, size);
    for (int column = first_unwritten_; column < end; ++column) {
      const std::optional<double> change = update(column, std::max(slack, least_slack));
      if (!change) return {};
      largest = std::max(largest, *change);
    }
    write_rows(end);
  }
  return largest;
}

std::optional<double> BlockDescent::update(int column, double slack) {
  const SparseColumn& regression = regressions_[column];
  constexpr int most_rounds = 100;
  double variance = residual_variance(regression, covariance_.col(column));
  for (int round = 0; round < most_rounds; ++round) {
    const double allowed = std::max(slack * std::clamp(variance, 0.0, 1.0), least_slack);
    fit_support(column, allowed / 4);
    combine_columns(fitted_.data(), covariance_, regression);
    const double worst = admit_violators(column);
    variance = residual_variance(regression, fitted_.data());
    if (worst <= allowed && (variance > 0 || allowed == least_slack)) break;
  }
  // The new column is W times the regression, so this variance is its Schur complement.
  if (!(variance > 0)) return {};
  fitted_[column] = 1;
  const double change = overwrite(covariance_.col(column), fitted_.data(), problem_.size());
  for (int j = first_unwritten_; j < column; ++j) covariance_(column, j) = fitted_[j];
  return change / variance;
}

/// Solves the column's lasso among the variables that its regression already has.
void BlockDescent::fit_support(int column, double slack) {
  SparseColumn& regression = regressions_[column];
  const int size = static_cast<int>(regression.size());
  if (size == 0) return;
  lasso_.resize(size);
  for (int j = 0; j < size; ++j) {
    const auto [used, value] = regression[j];
    refresh(used, column);
    const double* source = covariance_.col(used);
    for (int i = 0; i <= j; ++i) lasso_.gram(i, j) = source[regression[i].row];
    lasso_.targets[j] = problem_.correlation(used, column);
    lasso_.penalties[j] = problem_.roots[used] * problem_.roots[column];
    lasso_.coefficients[j] = value;
  }
  mirror(lasso_.gram);
  lasso_.solve(slack);
  for (int j = 0; j < size; ++j) regression[j].value = lasso_.coefficients[j];
  std::erase_if(regression, [](const SparseEntry& entry) { return entry.value == 0; });
}

/// Takes one step of coordinate descent in each other variable that calls for one, and returns the
/// longest.
double BlockDescent::admit_violators(int column) {
  SparseColumn& regression = regressions_[column];
  const double* targets = problem_.correlation.col(column);
  const double root = problem_.roots[column];
  thresholds_[column] = infinity;
  for (const SparseEntry& entry : regression) thresholds_[entry.row] = infinity;
  list_distant(violators_, targets, fitted_.data(), thresholds_, root);
  thresholds_[column] = root;
  for (const SparseEntry& entry : regression) thresholds_[entry.row] = problem_.roots[entry.row];

  const auto old_size = std::ssize(regression);
  double longest = 0;
  for (const int row : violators_) {
    const double slope = targets[row] - fitted_[row];
    const double excess = std::abs(slope) - root * problem_.roots[row];
    if (excess <= 0) continue;
    longest = std::max(longest, excess);
    regression.push_back({row, std::copysign(excess, slope)});
    refresh(row, column);
    add_scaled(fitted_.data(), regression.back().value, covariance_.col(row), problem_.size());
  }
  std::inplace_merge(regression.begin(), regression.begin() + old_size, regression.end(),
                     is_earlier);
  return longest;
}

/// Brings a column that is about to be `used` up to date.
void BlockDescent::refresh(int used, int column) {
  for (int j = first_unwritten_; j < column; ++j) covariance_(j, used) = covariance_(used, j);
}

void BlockDescent::write_rows(int end) {
  constexpr int ahead = 8;
  const int size = problem_.size();
  for (int j = 0; j < size; ++j) {
    __builtin_prefetch(&covariance_(end - 1, std::min(j + ahead, size - 1)), 1);
    refresh(j, end);
  }
  first_unwritten_ = end;
}

std::vector<SparseColumn> BlockDescent::precision() const {
  const int size = problem_.size();
  std::vector<SparseColumn> halves(size);
  std::vector<double> diagonal(size);
  for (int j = 0; j < size; ++j) {
    diagonal[j] = 1 / residual_variance(regressions_[j], covariance_.col(j));
    halves[j].push_back({j, diagonal[j]});
    for (const auto& [row, value] : regressions_[j])
      halves[row].push_back({j, -value * diagonal[j] / 2});
  }
  std::vector<SparseColumn> precision(size);
  for (int j = 0; j < size; ++j) {
    SparseColumn& column = precision[j];
    column.reserve(halves[j].size());
    auto other = halves[j].begin();
    for (const auto& [row, value] : regressions_[j]) {
      for (; other != halves[j].end() && other->row < row; ++other) column.push_back(*other);
      const bool both = other != halves[j].end() && other->row == row;
      const double own = -value * diagonal[j] / 2;
      column.push_back({row, both ? own + (other++)->value : own});
    }
    column.insert(column.end(), other, halves[j].end());
  }
  return precision;
}

}  // namespace varsieve
