#pragma once

#include "methods/path.hpp"

/// The exact paths of Efron, Hastie, Johnstone and Tibshirani (2004), on single columns.
namespace varsieve {

/// Least angle regression: columns enter and never leave.
Path trace_least_angle(WorkingSet& set, const PathRequest& request, Job& job);
/// The lasso: a column leaves when its coefficient reaches zero.
Path trace_lasso_knots(WorkingSet& set, const PathRequest& request, Job& job);

}  // namespace varsieve
