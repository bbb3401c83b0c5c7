#pragma once

#include <optional>

#include "data/sample.hpp"

namespace varsieve {

/// Drops the rows of `sample` that have a missing value or weight, then the levels left without
/// rows, and fills in its weights and the shares of its levels. Notes what was lost and how to get
/// it back. Returns whether anything changed that `sample.extents` describes.
bool keep_complete_rows(Sample& sample, const std::optional<Column>& weights, Job& job);

/// Brings the factors into line with the sample's rows, but leaves each at least two levels. In
/// other rows, a level that has gone gets the index past the last.
void settle_levels(Sample& sample);

}  // namespace varsieve
