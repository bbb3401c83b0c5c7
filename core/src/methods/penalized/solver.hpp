#pragma once

#include <vector>

#include "methods/penalized/penalty.hpp"
#include "predictors/working_set.hpp"

namespace varsieve {

/// A penalised fit on a working set, which is improved in place.
struct PenalizedFit {
  /// One for each held block.
  std::vector<Penalty> penalties;
  /// For each position.
  std::vector<double> coefficients;
  std::vector<double> gradient;
  /// A gradient this small is rounding error.
  double noise = 0;
};

/// How far the conditions for a minimum may be broken, as a share of a block's penalty. The duality
/// gap is then at most about twice this.
inline constexpr double solver_tolerance = 2e-7;

/// Minimises half the loss plus the penalties. Each leaves `gradient` exact, and returns early only
/// if the job stops or it runs out of steps, which the gap then shows.
class Solver {
 public:
  virtual ~Solver() = default;
  virtual void solve(PenalizedFit& fit) = 0;
};

}  // namespace varsieve
