#pragma once

#include <map>
#include <optional>

#include "logistic/logistic_problem.hpp"

namespace varsieve {

/// A logistic model that greedy and stochastic searches move. Each fit starts from the present one,
/// and is remembered; scans over all terms give bounds, so that few need a fit.
class LogisticState final : public SubsetState, public FlipState {
 public:
  LogisticState(const LogisticProblem& problem, int threads);

  Fit fit() const override { return here_.fit(); }
  Fit with(int term) override { return fit_of(toggled(terms_, term)); }
  Fit least_with(int term) override;
  Fit without(int term) override { return with(term); }
  Fit least_without(int term) override;
  void add(int term) override { reset(toggled(terms_, term)); }
  void drop(int term) override { add(term); }

  Fit after(std::span<const int> flips) override;
  void after_each(std::span<const int> flips, std::span<Fit> out) override;
  void flip(std::span<const int> flips) override { reset(flipped(flips)); }
  void reset(const Subset& terms) override;
  double work() const override { return work_ + here_.work() + trial_.work(); }

 private:
  Subset flipped(std::span<const int> flips) const;
  Fit fit_of(const Subset& terms);
  /// Sets `out` to a lower bound on the fit after each term is flipped in `base`. Of the terms that
  /// have none, only the `most_unbounded` best by the score test are left open.
  void bound_flips(const LogisticFit& base, const Subset& terms, std::size_t most_unbounded,
                   std::span<Fit> out);

  const LogisticProblem& problem_;
  int threads_;
  Subset terms_;
  LogisticFit here_;
  LogisticFit trial_;
  std::optional<Subset> tried_;
  std::map<Subset, Fit> known_;
  /// For `least_with`, and for `least_without` by column. Empty after a move.
  std::vector<Fit> bounds_;
  std::vector<double> removals_;
  double work_ = 0;
};

}  // namespace varsieve
