#pragma once

#include "methods/penalized/solver.hpp"

namespace varsieve {

/// Any penalty, on blocks of any width, by block coordinate descent on the blocks that are in play.
/// Every few sweeps it tries an extrapolation of them (Anderson acceleration). Where correlated
/// columns still make it crawl, it spends as much again on a Newton step, so that it is never far
/// behind the better of the two.
class Descent final : public Solver {
 public:
  Descent(const WorkingSet& set, Job& job) : set_(set), job_(job) {}
  void solve(PenalizedFit& fit) override;

 private:
  const WorkingSet& set_;
  Job& job_;
  /// The products of the columns in play, side by side for the sake of the cache.
  Matrix gram_;
};

}  // namespace varsieve
