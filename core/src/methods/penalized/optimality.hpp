#pragma once

#include "methods/penalized/solver.hpp"

namespace varsieve {

/// The worst violation of stationarity over the penalty's slope or, for a block without a penalty,
/// over the size of the response.
double worst_violation(const WorkingSet& set, const PenalizedFit& fit);

/// For convex penalties, (primal - dual) / primal, with the residual rescaled to be feasible as the
/// dual point. For concave ones, the worst violation.
/// Blocks outside `set` must have been checked.
double optimality_gap(const WorkingSet& set, const PenalizedFit& fit);

}  // namespace varsieve
