#pragma once

#include "model/subset.hpp"
#include "predictors/working_set.hpp"

namespace varsieve {

/// Notes the columns that repeat one of `terms`, which a path passes over without comment.
void note_twins(const Design& design, WorkingSet& set, const Subset& terms, Job& job);

}  // namespace varsieve
