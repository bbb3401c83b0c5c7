#pragma once

#include "base/job.hpp"
#include "varsieve/dataset.hpp"

namespace varsieve::io {

/// A spreadsheet's row of totals would pass for an observation, and a very influential one. This
/// drops a last row that is labelled as such and adds up, and notes one that only has the label.
void drop_total_row(Dataset& data, Job& job);

}  // namespace varsieve::io
