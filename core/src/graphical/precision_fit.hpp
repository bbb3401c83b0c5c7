#pragma once

#include <vector>

#include "base/constants.hpp"
#include "graphical/block_descent.hpp"

namespace varsieve {

struct GraphAccuracy {
  /// The largest change in the last sweep, and the largest duality gap for each variable.
  double tolerance = 0;
  /// Whether to compute the gap, which costs a second factorization.
  bool certified = true;
  int most_sweeps = 10'000;
};

/// A solution of a `GraphProblem`, which can also start the solution of a similar one.
struct PrecisionFit {
  /// Variables that are independent of all others. The state numbers them from 0.
  struct Block {
    std::vector<int> members;
    DescentState state = {};
  };

  /// K, with its diagonal.
  std::vector<SparseColumn> precision = {};
  std::vector<Block> blocks = {};
  /// tr(RK) - log det K. Infinite if work ended before K was positive definite.
  double loss = 0;
  /// What the penalty adds to that.
  double charge = 0;
  /// If certified, the objective is at most this far above its minimum.
  double gap = 0;
  bool converged = true;
  /// The most that any block took.
  int sweeps = 0;
};

/// Splits the problem into its connected blocks and solves each, from `start` unless that is null.
/// Penalties must be positive.
PrecisionFit fit_precision(const GraphProblem& problem, const GraphAccuracy& accuracy,
                           const PrecisionFit* start, Job& job);

/// The solution without a penalty. Its loss is infinite if the correlations are singular.
PrecisionFit invert_correlation(const Matrix& correlation, Job& job);

/// A start, from a precision matrix on any scale. Nothing if that is not positive definite.
std::optional<PrecisionFit> start_from(const Matrix& precision);

}  // namespace varsieve
