#pragma once

#include "multivariate/examiner.hpp"
#include "varsieve/select.hpp"

namespace varsieve {

/// Runs the stochastic search that the options name, first from the examiner's best model if it
/// has one.
SearchLog wander(Examiner& examiner);

}  // namespace varsieve
