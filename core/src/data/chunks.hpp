#pragma once

#include <string>
#include <vector>

#include "varsieve/dataset.hpp"

/// Tables that hold different rows of one whole.
namespace varsieve {

std::vector<std::string> names_of(const Dataset& table);

/// `chunk` with its columns in the order of `names`. Throws unless it has just those.
Dataset with_columns(Dataset chunk, const std::vector<std::string>& names);

/// The rows of one chunk after another. A column that is text in any of them is text. Each chunk is
/// released once it is copied.
Dataset stack_chunks(std::vector<Dataset> chunks);

}  // namespace varsieve
