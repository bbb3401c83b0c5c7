#pragma once

#include "methods/penalized/solver.hpp"

namespace varsieve {

/// For convex penalties, (primal - dual) / primal, with the residual rescaled to be feasible as the
/// dual point. For concave ones, the worst violation of stationarity over the penalty's slope.
/// Blocks outside `set` must have been checked.
double optimality_gap(const WorkingSet& set, const PenalizedFit& fit);

}  // namespace varsieve
