#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/crew.hpp"
#include "base/job.hpp"
#include "graphical/column_lasso.hpp"

namespace varsieve {

/// Where block descent stands.
struct DescentState {
  /// W, which tends to the inverse of K. It is positive definite, with a unit diagonal.
  Matrix covariance;
  /// Of each variable on the others, under W.
  std::vector<SparseColumn> regressions;
};

/// A state that is within the penalty of the correlations, as the solution must be.
DescentState cold_state(const GraphProblem& problem);

/// Block coordinate ascent on the dual problem: log det W is raised a column at a time, each by a
/// lasso. Costly lassos are drafted a batch at a time on all threads, whose number changes nothing.
class BlockDescent {
 public:
  BlockDescent(const GraphProblem& problem, DescentState& state, int threads);

  /// Updates each column, to within `slack` of its optimum, or as many as it can before the job
  /// stops. Returns the largest change in W, relative to the residual variance of its column.
  /// Nothing if W could not stay positive definite, which spoils the state.
  std::optional<double> sweep(double slack, Job& job);

  /// The K that the regressions imply, made symmetric.
  std::vector<SparseColumn> precision() const;

 private:
  void draft(std::span<const int> batch, double slack);
  bool update(std::span<const int> batch, double slack, bool drafted);
  void catch_up(const ColumnLasso::Column& column);
  bool store(const ColumnLasso::Column& column);
  void write_rows(int first_column, int end_column);

  const GraphProblem& problem_;
  Matrix& covariance_;
  std::vector<SparseColumn>& regressions_;
  /// The columns of this batch that have changed, but not yet their rows. Writing several rows at
  /// once touches each line of the cache once.
  std::vector<int> unwritten_;
  ColumnLasso lasso_;
  std::vector<ColumnLasso> drafters_;
  /// For each column of the batch, W times its regression. Once that is stored, how W changed.
  Matrix fitted_;
  double largest_change_ = 0;
  Crew crew_;
};

}  // namespace varsieve
