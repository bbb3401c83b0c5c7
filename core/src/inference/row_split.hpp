#pragma once

#include <random>

#include "data/design.hpp"

namespace varsieve::selective {

/// Two parts of a design's observations, with the terms and coding of the whole.
struct RowSplit {
  Design selecting;
  Design testing;
};

/// Gives about `share` of the observations to the selection. A group stays whole, a row that
/// counts several observations does not, and each class of a binary response is divided alike.
/// Throws `InputError` if a part would be empty.
RowSplit split_rows(const Design& design, double share, std::mt19937_64& random, int threads);

}  // namespace varsieve::selective
