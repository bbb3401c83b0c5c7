#pragma once

#include <vector>

#include "data/basis.hpp"
#include "model/constraints.hpp"

namespace varsieve {

/// The terms that a search chooses among, numbered from 0.
struct Candidates {
  /// Each one's term in the design.
  std::vector<int> terms;
  /// Without the limits on size.
  Constraints constraints;
};

/// Removes from `basis` the terms that are constant or repeat another, and notes those and any that
/// depend on others. The dependent ones stay: the sum of two columns may fit as well as both.
Candidates choose_candidates(const Design& design, Basis& basis, const Options& options, Job& job);

}  // namespace varsieve
