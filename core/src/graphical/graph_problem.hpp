#pragma once

#include <vector>

#include "numeric/matrix.hpp"

namespace varsieve {

/// A graphical lasso on the scale of correlations: the K that minimises
/// tr(RK) - log det K + the sum over i != j of roots[i] roots[j] |K(i, j)|.
struct GraphProblem {
  Matrix correlation;
  /// The square root of each variable's penalty.
  std::vector<double> roots;

  int size() const { return correlation.cols(); }
};

}  // namespace varsieve
