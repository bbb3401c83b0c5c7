#pragma once

#include "selection/choice.hpp"

namespace varsieve {

/// A choice among all of a design's terms with nothing chosen yet: the criterion and the limits.
Choice start_choice(const Design& design, const Options& options, Job& job);

}  // namespace varsieve
