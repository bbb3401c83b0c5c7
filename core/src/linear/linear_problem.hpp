#pragma once

#include "data/basis.hpp"
#include "model/problem.hpp"

namespace varsieve {

/// Least squares.
class LinearProblem final : public Problem {
 public:
  explicit LinearProblem(const Basis& basis) : basis_(basis) {}

  int rows() const override { return basis_.observations; }
  int terms() const override { return basis_.terms(); }
  int width(int term) const override { return basis_.width(term); }
  int columns() const override { return basis_.columns(); }
  double exact_loss() const override { return basis_.exact_rss; }
  Fit fit(std::span<const int> terms) const override;
  std::unique_ptr<SubsetState> make_state(Job& job) const override;
  std::unique_ptr<SubsetTree> make_tree(Job& job) const override;

 private:
  const Basis& basis_;
};

}  // namespace varsieve
