#include "selection/noise_gain.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/distributions.hpp"

namespace varsieve {
namespace {

/// Bonferroni's bound on the chance that noise wins with one term, and with two. Larger sizes get
/// a half of it, a third, and so on. Sizes tend to win together, so noise wins one time in ten.
constexpr double chance_at_small_sizes = 0.07;
/// The logarithm of the least chance that a tail can be computed for.
constexpr double least_log_chance = -700;

/// Where a falling tail comes down to `chance`.
double gain_with_chance(const std::function<double(double)>& tail, double chance) {
  constexpr int halvings = 30;
  double low = 0;
  double high = 1;
  while (tail(high) > chance) low = std::exchange(high, 2 * high);
  for (int i = 0; i < halvings; ++i) {
    const double middle = (low + high) / 2;
    (tail(middle) > chance ? low : high) = middle;
  }
  return high;
}

/// The fall in n log(RSS) that so many noise columns exceed with this chance, by the F law.
double linear_gain(int rows, int columns, int residual_df, double chance) {
  const auto tail = [&](double gain) {
    return f_upper_tail(std::expm1(gain / rows) * residual_df / columns, columns, residual_df);
  };
  return gain_with_chance(tail, chance);
}

/// The same for a deviance, whose law is taken as chi-squared, stretched so that the chance of
/// losing all of it is that of a separation. Of the C(n, events) ways to place the events, k
/// columns separate about 2 C(n, k) / n (Cover, 1965).
double logistic_gain(const Shape& shape, int columns, double chance) {
  const double rows = shape.rows;
  const double others = rows - shape.events;
  const double deviance =
      -2 * (shape.events * std::log(shape.events / rows) + others * std::log(others / rows));
  const double log_separable = std::log(2 / rows) +
                               log_choose(shape.rows, std::min(columns, shape.rows / 2)) -
                               log_choose(shape.rows, shape.events);
  if (log_separable >= std::log(chance)) return deviance;
  const auto tail = [&](double gain) { return chi_squared_upper_tail(gain, columns); };
  const double unstretched = log_separable > least_log_chance
                                 ? gain_with_chance(tail, std::exp(log_separable))
                                 : -2 * log_separable;
  return gain_with_chance(tail, chance) * deviance / unstretched;
}

}  // namespace

std::vector<double> small_sample_surcharges(const Shape& shape, const CriterionInputs& inputs,
                                            const Subset& kept, int most_terms) {
  // It puts a model that noise could match behind the kept terms, rather than level with them.
  constexpr double margin = 1e-3;
  CriterionInputs any_size = inputs;
  any_size.max_df = shape.rows;
  const Criterion ebic("ebic", any_size);
  const int size = static_cast<int>(kept.size());
  const int df = shape.fit(kept).df;
  const int spare = shape.rows - df;
  const int free = shape.terms + shape.screened - size;
  const double width = static_cast<double>(shape.columns) / std::max(shape.terms, 1);
  std::vector<double> surcharges(size + 1);
  for (int added = 1; added < spare && size + added <= std::min(most_terms, shape.terms); ++added) {
    const double log_chance =
        std::log(chance_at_small_sizes / std::max(added - 1, 1)) - log_choose(free, added);
    if (log_chance < least_log_chance) break;
    const int columns = std::max(added, std::min(static_cast<int>(added * width), spare / 2));
    const double gain =
        shape.events > 0 ? logistic_gain(shape, columns, std::exp(log_chance))
                         : linear_gain(shape.rows, columns, spare - columns, std::exp(log_chance));
    const double charged = ebic.charge(df + columns, size + added) - ebic.charge(df, size);
    surcharges.push_back(std::max(gain + margin - charged, 0.0));
  }
  return surcharges;
}

}  // namespace varsieve
