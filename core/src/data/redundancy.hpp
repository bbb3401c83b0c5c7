#pragma once

#include <span>
#include <vector>

#include "data/basis.hpp"

namespace varsieve {

/// For each term, the first term that spans the same columns: itself, unless it has an earlier
/// twin.
std::vector<int> find_twins(const Basis& basis);

/// A term that is, wholly or in part, a combination of earlier ones.
struct Dependency {
  int term;
  std::vector<int> on;
};

std::vector<Dependency> find_dependencies(const Basis& basis);

}  // namespace varsieve
