#pragma once

#include "base/job.hpp"
#include "data/design.hpp"
#include "selection/settings.hpp"
#include "varsieve/select.hpp"

namespace varsieve {

/// Notes how the columns inside the model's products are coded.
void note_coding(const Model& model, Job& job);

/// Notes what a reader of `selection` could otherwise get wrong.
void note_result(const Selection& selection, const Design& design, const Settings& settings,
                 Stop stop, Job& job);

}  // namespace varsieve
