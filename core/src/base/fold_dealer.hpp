#pragma once

#include <cstddef>
#include <vector>

namespace varsieve {

/// The folds of `count` rows of a table, from row `first`. Each run of `folds` rows holds every
/// fold once, in a random order. So the folds are balanced, and yet any chunk can be dealt without
/// knowing of the others.
std::vector<int> deal_rows(std::size_t first, std::size_t count, int folds, int seed, int repeat);

}  // namespace varsieve
