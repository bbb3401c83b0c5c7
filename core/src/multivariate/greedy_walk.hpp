#pragma once

#include <vector>

#include "multivariate/examiner.hpp"

/// Greedy searches that judge a few models a step, however many terms there are. Each returns the
/// models that it stood on, one term apart.
namespace varsieve {

/// From the kept terms to the limit on size, even while the criterion rises. Each step judges the
/// two most promising terms.
std::vector<Judged> walk_forward(Examiner& examiner);

/// From `start`, dropping at each step the term that contributes least.
std::vector<Judged> walk_backward(Examiner& examiner, const Judged& start);

}  // namespace varsieve
