#pragma once

#include "methods/path.hpp"

namespace varsieve {

/// The Dantzig selector of Candes and Tao (2007), on single columns: the least sum of weighted
/// |coefficients| that keeps every |gradient| within the level times its weight. The whole path is
/// one run of the parametric dual simplex method.
Path trace_dantzig(WorkingSet& set, const PathRequest& request, Job& job);

}  // namespace varsieve
