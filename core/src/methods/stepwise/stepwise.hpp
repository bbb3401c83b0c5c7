#pragma once

#include "methods/method.hpp"

/// Greedy searches, by the criterion or, given levels, by partial F tests. None returns to a model
/// that it has left.
namespace varsieve {

/// Every pairing of the levels given; the screening preset's grid has none that is stricter in than
/// out. Given only one kind, stepwise uses each level both ways.
std::vector<Levels> level_grid(const Options& options);

/// Adds the best term while that helps.
SearchResult search_forward(const Search& search, Job& job);
/// Starts from all terms, and drops the worst while that helps.
SearchResult search_backward(const Search& search, Job& job);
/// Starts like forward selection, but may also drop terms.
SearchResult search_stepwise(const Search& search, Job& job);

}  // namespace varsieve
