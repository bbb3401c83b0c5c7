#pragma once

#include "base/constants.hpp"

namespace varsieve {

/// A penalty on the length t of a block's coefficients. Its slope is `slope` up to `bend`, and then
/// falls at the rate `concavity` until it is zero; `ridge` adds ridge * t^2 / 2. The lasso never
/// bends, MCP bends at once, and SCAD bends at lambda.
struct Penalty {
  double slope = 0;
  double bend = infinity;
  double concavity = 0;
  double ridge = 0;

  Penalty times(double factor) const {
    return {slope * factor, bend, concavity * factor, ridge * factor};
  }
  double value(double t) const;
  /// The first and second derivatives, for t > 0.
  double derivative(double t) const;
  double curvature(double t) const;
  /// The t that minimises (t - target)^2 / 2 + value(t).
  double shrink(double target) const;

 private:
  /// Where the slope reaches zero.
  double flat() const { return concavity > 0 ? bend + slope / concavity : infinity; }
};

double length_of(const double* values, int count);

/// How far a block's coefficients and gradient are from the conditions for a stationary point.
double violation(const Penalty& penalty, const double* coefficients, const double* gradient,
                 int width);

}  // namespace varsieve
