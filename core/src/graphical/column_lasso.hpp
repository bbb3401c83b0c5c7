#pragma once

#include <span>
#include <vector>

#include "graphical/graph_problem.hpp"
#include "graphical/small_lasso.hpp"
#include "graphical/sparse_column.hpp"

namespace varsieve {

/// Gives column `used` of W its cells in the `unwritten` rows, from the columns of those numbers.
inline void refresh(Matrix& covariance, int used, std::span<const int> unwritten) {
  for (const int j : unwritten) covariance(j, used) = covariance(used, j);
}

/// The variance that a regression leaves of a variable, whose covariances with the others are
/// given.
inline double residual_variance(const SparseColumn& regression, const double* covariances) {
  return 1 - sparse_dot(regression, covariances);
}

/// The lasso of one variable on the others, under W. It is solved on a copy of the few rows and
/// columns of W that it uses, so it costs about one product with those columns, however many passes
/// it takes.
class ColumnLasso {
 public:
  struct Column {
    int index;
    SparseColumn& regression;
    /// W times the regression.
    double* fitted;
  };

  /// W is only read, unless it has `unwritten` rows.
  ColumnLasso(const GraphProblem& problem, Matrix& covariance, const std::vector<int>& unwritten);

  /// To within `slack` times the residual variance.
  void solve(const Column& column, double slack);
  /// Whether it is already that near, and leaves some variance.
  bool is_solved(const Column& column, double slack);

 private:
  void fit_support(const Column& column, double slack);
  double admit_violators(const Column& column);

  const GraphProblem& problem_;
  Matrix& covariance_;
  const std::vector<int>& unwritten_;
  SmallLasso lasso_;
  /// The roots, padded, and with infinity for the variables that are not to be admitted.
  std::vector<double> thresholds_;
  std::vector<int> violators_;
};

}  // namespace varsieve
