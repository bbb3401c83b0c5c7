#include "linear/linear_problem.hpp"

#include "linear/linear_state.hpp"
#include "linear/linear_tree.hpp"
#include "linear/sweep_state.hpp"
#include "numeric/householder.hpp"

namespace varsieve {

Fit LinearProblem::fit(std::span<const int> terms) const {
  Matrix work;
  basis_.copy_to(work, terms);
  const int response = work.cols() - 1;
  Triangulation qr(work, basis_.tolerance);
  qr.take(0, response);
  return {std::max(qr.residual(response), basis_.exact_rss), qr.rank() + 1};
}

std::unique_ptr<SubsetState> LinearProblem::make_state() const {
  return std::make_unique<LinearState>(basis_, cache_);
}

std::unique_ptr<FlipState> LinearProblem::make_flip_state() const {
  if (!has_light_states()) return std::make_unique<SweepState>(basis_, nullptr, &cache_);
  std::call_once(gram_made_, [&] {
    gram_ = Matrix(columns() + 1, columns() + 1);
    add_gram(gram_.columns(), basis_.matrix.columns(), basis_.matrix.rows());
    mirror(gram_);
  });
  return std::make_unique<SweepState>(basis_, &gram_, nullptr);
}

std::unique_ptr<SubsetTree> LinearProblem::make_tree(Job& job) const {
  return std::make_unique<LinearTree>(basis_, job);
}

}  // namespace varsieve
