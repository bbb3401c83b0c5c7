#pragma once

#include "methods/path.hpp"

/// Penalised least squares or logistic regression on a grid. One driver keeps a small working set
/// and proves that the other columns stay out; only the penalty differs between these.
namespace varsieve {

/// The value that Fan and Li (2001) recommend.
inline constexpr double default_scad_concavity = 3.7;

/// The lasso, or the elastic net. Asked for knots, it follows the exact path.
Path trace_lasso(WorkingSet& set, const PathRequest& request, Job& job);
Path trace_scad(WorkingSet& set, const PathRequest& request, Job& job);
Path trace_mcp(WorkingSet& set, const PathRequest& request, Job& job);

}  // namespace varsieve
