#pragma once

#include <vector>

#include "methods/path.hpp"
#include "methods/penalized/penalty.hpp"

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

/// Calls `visit(penalty, first position, width)` for each held block.
void for_each_block(const WorkingSet& set, const PenalizedFit& fit, const auto& visit) {
  for (int slot = 0, first = 0; slot < std::ssize(fit.penalties); ++slot) {
    const int width = set.blocks().width(set.held_blocks()[slot]);
    visit(fit.penalties[slot], first, width);
    first += width;
  }
}

/// How far the conditions for a minimum may be broken, as a share of a block's penalty. The duality
/// gap is then at most about twice this.
inline constexpr double solver_tolerance = 2e-7;

/// Minimises half the loss plus the penalties. Each leaves `gradient` exact, and returns early only
/// if the job stops or it runs out of steps, which the gap then shows.
class Solver {
 public:
  virtual ~Solver() = default;
  virtual void solve(PenalizedFit& fit) = 0;
  /// The calls that follow are for the next level of a path.
  virtual void begin_level() {}
  /// Sets what `point_at` leaves out of a point, or cannot know.
  virtual void describe(const WorkingSet& set, const PenalizedFit& fit, PathPoint& point) const;
};

}  // namespace varsieve
