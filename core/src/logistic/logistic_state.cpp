#include "logistic/logistic_state.hpp"

#include <cmath>

#include "logistic/additions.hpp"
#include "logistic/removals.hpp"

namespace varsieve {
namespace {

/// Near separation most terms have no bound, and wide data have too many to fit them all.
constexpr std::size_t most_unbounded_in_a_step = 200;
constexpr std::size_t most_unbounded_in_a_scan = 8;
constexpr std::size_t most_remembered = 1 << 18;

}  // namespace

LogisticState::LogisticState(const LogisticProblem& problem, int threads)
    : problem_(problem), threads_(threads), here_(problem.make_fit()), trial_(problem.make_fit()) {
  problem_.solve(here_, {}, here_.fitted().predictor());
}

Subset LogisticState::flipped(std::span<const int> flips) const {
  Subset terms = terms_;
  for (const int term : flips) terms = toggled(std::move(terms), term);
  return terms;
}

void LogisticState::reset(const Subset& terms) {
  problem_.solve(here_, terms, (tried_ == terms ? trial_ : here_).fitted().predictor());
  terms_ = terms;
  bounds_.clear();
  removals_.clear();
}

Fit LogisticState::fit_of(const Subset& terms) {
  work_ += 300;
  if (known_.size() > most_remembered) known_.clear();
  const auto [entry, is_new] = known_.try_emplace(terms);
  if (is_new) {
    problem_.solve(trial_, tried_.emplace(terms), here_.fitted().predictor());
    entry->second = trial_.fit();
  }
  return entry->second;
}

Fit LogisticState::after(std::span<const int> flips) {
  const Subset terms = flipped(flips);
  const Fit fit = fit_of(terms);
  int columns = 1;
  for (const int term : terms) columns += problem_.width(term);
  if (fit.df == columns) return fit;
  const bool idle = std::any_of(flips.begin(), flips.end(), [&](int term) {
    return holds(terms, term) && fit_of(toggled(terms, term)).df == fit.df;
  });
  return {idle ? infinity : fit.loss, fit.df};
}

Fit LogisticState::least_with(int term) {
  if (bounds_.empty()) {
    bounds_.resize(problem_.terms());
    bound_flips(here_, terms_, most_unbounded_in_a_step, bounds_);
  }
  return bounds_[term];
}

Fit LogisticState::least_without(int term) {
  int columns = 1;
  int first = 0;
  for (const int other : terms_) {
    if (other == term) first = columns;
    columns += problem_.width(other);
  }
  const Fit fit = here_.fit();
  const int width = problem_.width(term);
  // Among dependent columns, another may stand in for one that is dropped.
  if (fit.df < columns || width == 0) return without(term);
  if (removals_.empty()) removals_ = bound_removals(here_, problem_.outcomes(), work_);
  const double least = std::ranges::max(std::span(removals_).subspan(first, width));
  return {least * (1 - 2 * tie_tolerance), fit.df - width};
}

void LogisticState::after_each(std::span<const int> flips, std::span<Fit> out) {
  const Subset terms = flipped(flips);
  if (!flips.empty()) problem_.solve(trial_, tried_.emplace(terms), here_.fitted().predictor());
  bound_flips(flips.empty() ? here_ : trial_, terms, most_unbounded_in_a_scan, out);
  if (!flips.empty()) return;
  for (const int term : terms) out[term] = least_without(term);
}

void LogisticState::bound_flips(const LogisticFit& base, const Subset& terms,
                                std::size_t most_unbounded, std::span<Fit> out) {
  const Fit fit = base.fit();
  std::vector<int> absent;
  for (int term = 0; term < problem_.terms(); ++term) {
    out[term] = {fit.loss, std::max(fit.df - problem_.width(term), 1)};
    if (!holds(terms, term)) absent.push_back(term);
  }
  const std::vector<Forecast> forecasts =
      forecast_additions(problem_, base, absent, threads_, work_);
  std::vector<std::pair<double, int>> unbounded;
  for (std::size_t i = 0; i < absent.size(); ++i) {
    const Forecast& forecast = forecasts[i];
    const bool bounded = !std::isinf(forecast.least);
    if (!bounded) unbounded.emplace_back(forecast.deviance, absent[i]);
    out[absent[i]] = {std::max(bounded ? forecast.least : forecast.deviance, problem_.exact_loss()),
                      fit.df + (std::isinf(forecast.error) ? 1 : problem_.width(absent[i]))};
  }
  std::sort(unbounded.begin(), unbounded.end());
  unbounded.resize(std::min(unbounded.size(), most_unbounded));
  for (const auto& [deviance, term] : unbounded) out[term].loss = 0;
}

}  // namespace varsieve
