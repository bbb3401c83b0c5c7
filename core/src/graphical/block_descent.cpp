#include "graphical/block_descent.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

using simd::at;
using simd::Lanes;

constexpr int rows_written_together = 8;
constexpr int drafted_together = 48;
/// About the nanoseconds that a column must take, for drafts to be worth their corrections.
constexpr double least_drafted_work = 2e4;

/// Copies `from` over `to`, and leaves the changes in `from`. Returns the largest.
VARSIEVE_KERNEL double overwrite(double* to, double* from, int rows) {
  Lanes most = {};
  Lanes least = {};
  for (int i = 0; i < rows; i += simd::width) {
    const Lanes change = *at(from + i) - *at(to + i);
    most = change > most ? change : most;
    least = change < least ? change : least;
    *at(to + i) = *at(from + i);
    *at(from + i) = change;
  }
  most = -least > most ? -least : most;
  return std::max({most[0], most[1], most[2], most[3]});
}

/// The product with W, and the copying and solving of the lasso.
double work_of(const SparseColumn& regression, int size) {
  const auto used = static_cast<double>(regression.size());
  return used * (size / 8.0 + 1.5 * used);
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

BlockDescent::BlockDescent(const GraphProblem& problem, DescentState& state, int threads)
    : problem_(problem),
      covariance_(state.covariance),
      regressions_(state.regressions),
      lasso_(problem, covariance_, unwritten_),
      crew_(std::min(threads, drafted_together)) {
  fitted_.reshape(problem.size(), std::min(problem.size(), drafted_together));
}

std::optional<double> BlockDescent::sweep(double slack, Job& job) {
  const int size = problem_.size();
  largest_change_ = 0;
  int first = 0;
  // The first few columns show what the rest will cost, even from a cold start.
  for (double work = 0; first < size && work <= first * least_drafted_work;) {
    if (job.should_stop()) return largest_change_;
    std::vector<int> batch(std::min(rows_written_together, size - first));
    for (int& column : batch) column = first++;
    if (!update(batch, slack, false)) return {};
    for (const int column : batch) work += work_of(regressions_[column], size);
  }
  // Neighbours tend to depend on each other, and would spoil each other's drafts.
  const int batches = (size - first + drafted_together - 1) / drafted_together;
  for (int start = first; start < first + batches && !job.should_stop(); ++start) {
    std::vector<int> batch;
    for (int column = start; column < size; column += batches) batch.push_back(column);
    draft(batch, slack);
    if (!update(batch, slack, true)) return {};
  }
  return largest_change_;
}

/// Solves the lassos side by side, all under the present W.
void BlockDescent::draft(std::span<const int> batch, double slack) {
  while (std::ssize(drafters_) < crew_.threads()) drafters_.push_back(lasso_);
  std::atomic<int> next = 0;
  crew_.run(drafters_.size(), [&](std::size_t drafter) {
    for (int k = next++; k < std::ssize(batch); k = next++)
      drafters_[drafter].solve({batch[k], regressions_[batch[k]], fitted_.col(k)}, slack);
  });
}

/// Changes the columns in turn. A draft stands unless the changes before it have moved its optimum.
bool BlockDescent::update(std::span<const int> batch, double slack, bool drafted) {
  for (int k = 0; k < std::ssize(batch); ++k) {
    const ColumnLasso::Column column{batch[k], regressions_[batch[k]], fitted_.col(k)};
    if (drafted) catch_up(column);
    if (!drafted || !lasso_.is_solved(column, slack)) lasso_.solve(column, slack);
    if (!store(column)) return false;
  }
  const int size = problem_.size();
  const int parts = drafted ? 4 * crew_.threads() : 1;
  const auto write_part = [&](std::size_t part) {
    write_rows(static_cast<int>(size * part / parts), static_cast<int>(size * (part + 1) / parts));
  };
  drafted ? crew_.run(parts, write_part) : write_part(0);
  unwritten_.clear();
  return true;
}

/// Corrects a draft's product with W for the columns that have been stored since.
void BlockDescent::catch_up(const ColumnLasso::Column& column) {
  auto entry = column.regression.begin();
  for (int k = 0; k < std::ssize(unwritten_); ++k) {
    while (entry != column.regression.end() && entry->row < unwritten_[k]) ++entry;
    if (entry != column.regression.end() && entry->row == unwritten_[k])
      add_scaled(column.fitted, entry->value, fitted_.col(k), problem_.size());
  }
  for (const int j : unwritten_)
    column.fitted[j] = sparse_dot(column.regression, covariance_.col(j));
}

/// Makes W times the regression the new column of W.
bool BlockDescent::store(const ColumnLasso::Column& column) {
  // This is the column's Schur complement.
  const double variance = residual_variance(column.regression, column.fitted);
  if (!(variance > 0)) return false;
  column.fitted[column.index] = 1;
  for (const int j : unwritten_) covariance_(column.index, j) = column.fitted[j];
  unwritten_.push_back(column.index);
  const double change = overwrite(covariance_.col(column.index), column.fitted, problem_.size());
  largest_change_ = std::max(largest_change_, change / variance);
  return true;
}

/// The batch's own columns are whole already, so that no task writes what another reads.
void BlockDescent::write_rows(int first_column, int end_column) {
  constexpr int ahead = 8;
  auto own = std::ranges::lower_bound(unwritten_, first_column);
  for (int j = first_column; j < end_column; ++j) {
    __builtin_prefetch(&covariance_(unwritten_.back(), std::min(j + ahead, end_column - 1)), 1);
    if (own != unwritten_.end() && *own == j) {
      ++own;
    } else {
      refresh(covariance_, j, unwritten_);
    }
  }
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
