#pragma once

#include "methods/penalized/solver.hpp"
#include "numeric/gram_factor.hpp"

namespace varsieve {

/// The lasso on single columns. With the signs of the active columns fixed it is a linear system,
/// so this solves it exactly, by a factor that is updated as columns come and go. Its time does not
/// depend on how correlated they are.
class ActiveSet final : public Solver {
 public:
  ActiveSet(const WorkingSet& set, Job& job) : set_(set), job_(job) {}
  void solve(PenalizedFit& fit) override;

 private:
  bool add_member(int position, bool even_if_dependent);
  /// Returns whether any member is not yet at its optimum.
  bool find_residuals(const PenalizedFit& fit);
  /// Returns whether any column was added.
  bool add_violators(const PenalizedFit& fit);
  void step(PenalizedFit& fit);

  const WorkingSet& set_;
  Job& job_;
  GramFactor factor_;
  /// For each member: the sign that its coefficient must keep, or 0 if it has no penalty; and what
  /// is left of its gradient after the penalty's.
  std::vector<double> signs_;
  std::vector<double> residuals_;
  std::vector<char> is_member_;
};

}  // namespace varsieve
