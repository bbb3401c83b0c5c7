#pragma once

#include "data/design.hpp"
#include "selection/procedure.hpp"
#include "varsieve/select.hpp"

namespace varsieve {

/// Whether resolved options ask for several responses, or for a criterion made for them.
bool is_joint(const Options& options);

/// Chooses one set of terms for all the responses of a design. The caller adds the notes, the rows
/// left out, and what merely repeats the options.
Selection select_jointly(const Design& design, const Options& options, Job& job);
/// The same choice, and its model alone.
FittedModel fit_jointly(const Design& design, const Options& options, Job& job);

}  // namespace varsieve
