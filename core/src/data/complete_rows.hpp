#pragma once

#include <optional>

#include "data/sample.hpp"

namespace varsieve {

/// Drops the rows of `sample` that have a missing value or weight, then the levels left without
/// rows, and fills in its weights and the shares of its levels. Notes what was lost and how to get
/// it back. Returns whether anything changed that `sample.extents` describes.
bool keep_complete_rows(Sample& sample, const std::optional<Column>& weights, Job& job);

/// A sentence on how many values each of these columns lacks.
std::string describe_gaps(const std::vector<std::pair<std::string, int>>& gaps);
/// Throws if they are too few to choose a model, with an `account` of those that were lost.
void require_enough_rows(int rows, std::string_view account);

/// Brings the factors into line with the sample's rows, but leaves each at least two levels. In
/// other rows, a level that has gone gets the index past the last.
void settle_levels(Sample& sample);

}  // namespace varsieve
