#include "logistic/logistic_problem.hpp"

#include "logistic/logistic_state.hpp"
#include "logistic/logistic_tree.hpp"

namespace varsieve {

LogisticProblem::LogisticProblem(const Design& design, const Basis& basis, int threads)
    : basis_(basis), outcomes_(design, design.weight_unit()), threads_(threads) {
  for (int j = 0; j < basis.columns(); ++j)
    largest_moves_.push_back(outcomes_.largest_move(basis.matrix.col(j)));
}

void LogisticProblem::solve(LogisticFit& fit, std::span<const int> terms, const double* start,
                            LogisticFit::Goal goal) const {
  int count = 0;
  for (const int term : terms) count += width(term);
  const Columns<double> columns = fit.load(count);
  int next = 0;
  for (const int term : terms) {
    for (int j = 0; j < width(term); ++j)
      std::copy_n(basis_.of(term)[j], outcomes_.rows(), columns[next++]);
  }
  fit.solve(start, goal);
}

Fit LogisticProblem::fit(std::span<const int> terms) const {
  LogisticFit fit = make_fit();
  solve(fit, terms, outcomes_.null().predictor());
  return fit.fit();
}

std::unique_ptr<SubsetState> LogisticProblem::make_state() const {
  return std::make_unique<LogisticState>(*this, threads_);
}

std::unique_ptr<FlipState> LogisticProblem::make_flip_state() const {
  return std::make_unique<LogisticState>(*this, has_light_states() ? 1 : threads_);
}

std::unique_ptr<SubsetTree> LogisticProblem::make_tree(Job& /*job*/) const {
  return std::make_unique<LogisticTree>(*this);
}

}  // namespace varsieve
