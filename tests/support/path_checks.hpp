#pragma once

#include "support/simulation.hpp"

namespace varsieve::testing {

/// A point of a path on numeric columns, recomputed from the table and the reported coefficients.
struct StandardFit {
  /// For each row of the coefficient matrix: on the scale that the penalty sees, the coefficient
  /// and the product of the column with the residual, over n.
  Vector coefficients;
  Vector gradient;
  double mean_residual = 0;
  double rss = 0;
};

StandardFit standard_fit(const Dataset& data, const Options& options, const CoefficientPath& path,
                         std::size_t point);

/// One column of the coefficient matrix, with its zeros.
Vector coefficients_at(const CoefficientPath& path, std::size_t point);

/// Checks every point against the conditions for an optimum, or a stationary point, of the penalty
/// that `options` describe.
void expect_optimal(const Dataset& data, const Options& options, double tolerance = 1e-6);

/// A random two-level design with all its products as plain columns, so that ties and twins abound.
Dataset two_level_design(Simulation& simulation, int factors);

}  // namespace varsieve::testing
