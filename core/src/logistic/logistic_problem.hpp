#pragma once

#include "data/basis.hpp"
#include "logistic/logistic_fit.hpp"
#include "model/problem.hpp"

namespace varsieve {

/// Logistic regression. The loss is the deviance.
class LogisticProblem final : public Problem {
 public:
  /// `basis` covers the rows of `design`.
  LogisticProblem(const Design& design, const Basis& basis, int threads = 1);

  int rows() const override { return basis_.observations; }
  int terms() const override { return basis_.terms(); }
  int width(int term) const override { return basis_.width(term); }
  int columns() const override { return basis_.columns(); }
  double exact_loss() const override { return outcomes_.exact_loss(); }
  bool has_known_scale() const override { return true; }
  Fit fit(std::span<const int> terms) const override;
  bool has_costly_fits() const override { return true; }
  std::unique_ptr<SubsetState> make_state() const override;
  std::unique_ptr<FlipState> make_flip_state() const override;
  bool has_light_states() const override { return columns() <= 400; }
  std::unique_ptr<SubsetTree> make_tree(Job& job) const override;

  const Basis& basis() const { return basis_; }
  const Outcomes& outcomes() const { return outcomes_; }
  /// `Outcomes::largest_move` of a column of the basis.
  double largest_move(int column) const { return largest_moves_[column]; }
  LogisticFit make_fit() const { return {outcomes_, basis_.tolerance}; }
  void solve(LogisticFit& fit, std::span<const int> terms, const double* start,
             LogisticFit::Goal goal = LogisticFit::Goal::deviance) const;

 private:
  const Basis& basis_;
  Outcomes outcomes_;
  std::vector<double> largest_moves_;
  int threads_;
};

}  // namespace varsieve
