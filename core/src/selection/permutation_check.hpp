#pragma once

#include <functional>

#include "selection/choice.hpp"

namespace varsieve {

/// Reruns a procedure on permuted responses, where any fit is chance. If the model chosen does not
/// beat 90% of their best scores, it becomes a rival, and only the kept terms are selected.
void check_by_permutation(const Design& design, const Options& options,
                          const std::function<double(const Design& permuted, Job& job)>& best_score,
                          Choice& choice, Job& job);

}  // namespace varsieve
