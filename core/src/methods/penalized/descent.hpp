#pragma once

#include "methods/penalized/solver.hpp"

namespace varsieve {

/// Any penalty, on blocks of any width, by block coordinate descent. Every few sweeps it tries an
/// extrapolation of them (Anderson acceleration). Where correlated columns still make it crawl, it
/// spends as much again on a Newton step, so that it is never far behind the better of the two.
class Descent final : public Solver {
 public:
  Descent(const WorkingSet& set, Job& job) : set_(set), job_(job) {}
  void solve(PenalizedFit& fit) override;

 private:
  struct Place {
    int first;
    int width;
  };

  Place place_of(int slot) const;
  /// Returns the work done, in products.
  double sweep(PenalizedFit& fit);
  bool is_stationary(const PenalizedFit& fit) const;
  double objective(const PenalizedFit& fit) const;
  void extrapolate(PenalizedFit& fit);
  void take_newton_step(PenalizedFit& fit);
  bool find_newton_direction(const PenalizedFit& fit, std::span<const int> slots,
                             std::span<const int> positions, bool concave,
                             std::vector<double>& direction) const;

  const WorkingSet& set_;
  Job& job_;
  /// The coefficients and gradients after each of the last few sweeps.
  std::vector<std::vector<double>> past_coefficients_;
  std::vector<std::vector<double>> past_gradients_;
};

/// How far a block's coefficients and gradient are from the conditions for a stationary point.
double violation(const Penalty& penalty, const double* coefficients, const double* gradient,
                 int width);

}  // namespace varsieve
