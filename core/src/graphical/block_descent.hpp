#pragma once

#include <optional>
#include <vector>

#include "base/job.hpp"
#include "graphical/small_lasso.hpp"
#include "graphical/sparse_column.hpp"

namespace varsieve {

/// A graphical lasso on the scale of correlations: the K that minimises
/// tr(RK) - log det K + the sum over i != j of roots[i] roots[j] |K(i, j)|.
struct GraphProblem {
  Matrix correlation;
  /// The square root of each variable's penalty.
  std::vector<double> roots;

  int size() const { return correlation.cols(); }
};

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
/// lasso. That lasso is solved on a copy of the few rows and columns of W that it uses, so a column
/// costs about one product with those columns, however many passes its lasso takes.
class BlockDescent {
 public:
  BlockDescent(const GraphProblem& problem, DescentState& state);

  /// Updates each column, to within `slack` of its optimum, or as many as it can before the job
  /// stops. Returns the largest change in W, relative to the residual variance of its column.
  /// Nothing if W could not stay positive definite, which spoils the state.
  std::optional<double> sweep(double slack, Job& job);

  /// The K that the regressions imply, made symmetric.
  std::vector<SparseColumn> precision() const;

 private:
  std::optional<double> update(int column, double slack);
  void fit_support(int column, double slack);
  double admit_violators(int column);
  void refresh(int used, int column);
  void write_rows(int end);

  const GraphProblem& problem_;
  Matrix& covariance_;
  std::vector<SparseColumn>& regressions_;
  SmallLasso lasso_;
  /// W times the regression in hand.
  std::vector<double> fitted_;
  /// The roots, padded, and with infinity for the variables that are not to be admitted.
  std::vector<double> thresholds_;
  std::vector<int> violators_;
  /// Columns from this one to the one in hand have changed, but not yet their rows. Writing several
  /// rows at once touches each line of the cache once.
  int first_unwritten_ = 0;
};

}  // namespace varsieve
