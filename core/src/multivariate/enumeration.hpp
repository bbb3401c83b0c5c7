#pragma once

#include <vector>

#include "multivariate/examiner.hpp"

namespace varsieve {

/// How many subsets have the kept terms and at most `max_size` in all.
double count_models(int terms, const Constraints& constraints, int max_size);

/// Whether enumeration can rule out whole families of models without judging them.
bool can_prune(const Examiner& examiner);

/// Judges every allowed model, or rules it out by a bound, unless the work passes `budget` or the
/// job stops. Returns whether it got to the end. It is quickest if `leading` begins with the terms
/// that matter most.
bool enumerate_models(Examiner& examiner, std::vector<int> leading, double budget);

}  // namespace varsieve
