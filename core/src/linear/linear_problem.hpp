#pragma once

#include <mutex>

#include "linear/gram_cache.hpp"
#include "model/problem.hpp"

namespace varsieve {

/// Least squares.
class LinearProblem final : public Problem {
 public:
  explicit LinearProblem(const Basis& basis, int threads = 1)
      : basis_(basis), cache_(basis, threads) {}

  int rows() const override { return basis_.observations; }
  int terms() const override { return basis_.terms(); }
  int width(int term) const override { return basis_.width(term); }
  int columns() const override { return basis_.columns(); }
  double exact_loss() const override { return basis_.exact_rss; }
  Fit fit(std::span<const int> terms) const override;
  std::unique_ptr<SubsetState> make_state() const override;
  std::unique_ptr<FlipState> make_flip_state() const override;
  bool has_light_states() const override { return columns() <= 400; }
  std::unique_ptr<SubsetTree> make_tree(Job& job) const override;

 private:
  const Basis& basis_;
  mutable GramCache cache_;
  /// For light states: the products of all columns and the response.
  mutable Matrix gram_;
  mutable std::once_flag gram_made_;
};

}  // namespace varsieve
