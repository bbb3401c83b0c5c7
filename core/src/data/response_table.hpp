#pragma once

#include <string>
#include <vector>

#include "base/job.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

/// Whether the first column names the rows, as R and pandas write them: under no heading, or as
/// text with a different value in each row.
bool has_row_labels(const Dataset& table);

/// Adds the columns of `responses` to `table`, pairing rows by position, and returns their names.
/// They are those that the option `y` names or, without it, all that have no other role.
std::vector<std::string> add_responses(Dataset& table, const Dataset& responses,
                                       const Options& options, Job& job);

}  // namespace varsieve
