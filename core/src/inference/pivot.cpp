#include "inference/pivot.hpp"

#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <numbers>

namespace varsieve::selective {
namespace {

/// Of an endpoint, relative to its size or to sigma.
constexpr double endpoint_tolerance = 1e-12;

Pieces clipped(Pieces pieces, Interval window) {
  for (Interval& piece : pieces) piece = piece.within(window);
  std::erase_if(pieces, [](const Interval& piece) { return piece.empty(); });
  return pieces;
}

bool is_tie(const Trial& trial, Event& event) {
  const double value = trial.statistic.value;
  const Pieces pieces = event.pieces(Law({value}, {trial.noise.sigma}, value));
  const double gap = trial.least_gap * trial.noise.sigma;
  return std::none_of(pieces.begin(), pieces.end(), [&](const Interval& piece) {
    return piece.lower < -gap && piece.upper > gap;
  });
}

/// Finds the means at which the test begins to reject.
class Inversion {
 public:
  Inversion(const Trial& trial, Event& event, double odds_at_zero)
      : trial_(trial),
        event_(event),
        estimate_(trial.statistic.value),
        odds_at_zero_(odds_at_zero),
        odds_at_estimate_(odds_at(estimate_)) {}

  /// The first mean, going out from the estimate, at which the log odds reach `target`.
  double endpoint(double target) {
    // On a circle the odds need not rise with the mean. Staying on the side of zero that its own
    // test calls for keeps the interval in agreement with the p-value.
    const double side = odds_at_zero_ < target ? 1 : -1;
    const bool from_estimate = side * estimate_ > 0;
    const double start = from_estimate ? estimate_ : 0;
    double from = start;
    double miss = (from_estimate ? odds_at_estimate_ : odds_at_zero_) - target;
    const double direction = miss < 0 ? 1 : -1;
    const double last = finite(direction * infinity);
    for (double step = 2 * trial_.noise.sigma; direction * (last - from) > 0; step *= 2) {
      const double next = from + direction * std::min(step, std::abs(last - from));
      const double to = side * std::max(side * next, 0.0);
      const double next_miss = odds_at(to) - target;
      if ((next_miss < 0) != (miss < 0)) {
        return direction > 0 ? solve({from, to}, {miss, next_miss}, target)
                             : solve({to, from}, {next_miss, miss}, target);
      }
      if (step >= std::abs(last - from) && to == next) break;
      from = to;
      miss = next_miss;
    }
    const bool left_reach = last == (direction > 0 ? trial_.reach.upper : trial_.reach.lower);
    return left_reach || direction * target > 0 ? direction * infinity : start;
  }

  /// Where the search for an infinite endpoint ended.
  double finite(double endpoint) const {
    if (std::isfinite(endpoint)) return endpoint;
    return std::clamp(std::copysign(horizon(), endpoint), trial_.reach.lower, trial_.reach.upper);
  }

 private:
  /// A selection that sees the residual can leave the odds a finite limit. They are close to it
  /// once the mean is many times the residual's degrees of freedom, in sigmas.
  double horizon() const {
    const Noise& noise = trial_.noise;
    const double sigmas =
        noise.df > 0 && event_.sees_residual() ? std::max(10.0 * noise.df, 1e3) : 1e18;
    return sigmas * noise.sigma + 2 * std::abs(estimate_);
  }

  double odds_at(double mean) {
    constexpr double certain = 1e100;  // The solver needs finite values.
    const Law law(trial_.statistic, trial_.noise, mean);
    return std::clamp(log_odds_above(law, event_.pieces(law)), -certain, certain);
  }

  double solve(Interval bracket, Interval misses, double target) {
    const auto is_tight = [&](double a, double b) {
      return b - a <= endpoint_tolerance * std::max(trial_.noise.sigma, std::abs(a));
    };
    std::uintmax_t most_steps = 100;
    const auto [a, b] = boost::math::tools::toms748_solve(
        [&](double mean) { return odds_at(mean) - target; }, bracket.lower, bracket.upper,
        misses.lower, misses.upper, is_tight, most_steps);
    return (a + b) / 2;
  }

  const Trial& trial_;
  Event& event_;
  double estimate_;
  double odds_at_zero_;
  double odds_at_estimate_;
};

double one_sided(const Trial& trial, const Law& law, Pieces pieces) {
  double sign = trial.sign;
  if (sign == 0) {
    const double value = trial.statistic.value;
    sign = value < 0 ? -1 : 1;
    pieces = clipped(pieces, sign > 0 ? Interval{-value, infinity} : Interval{-infinity, -value});
  }
  return std::exp(log_probability(sign * log_odds_above(law, pieces)));
}

}  // namespace

double log_odds_above(const Law& law, const Pieces& pieces) {
  const auto log_mass = [&](Interval side) {
    double sum = -infinity;
    for (const Interval& piece : clipped(pieces, side)) {
      if (law.peak(piece) > sum - negligible_depth) sum = log_sum(sum, law.log_mass(piece));
    }
    return sum;
  };
  return log_mass({0, infinity}) - log_mass({-infinity, 0});
}

Verdict judge(const Trial& trial, Event& event) {
  const bool is_group = trial.statistic.df > 1;
  if (is_group && trial.statistic.value < trial.least_gap * trial.noise.sigma) return {0};
  for (;;) {
    if (is_tie(trial, event)) return {.tie = true};
    std::vector<Law> laws{{trial.statistic, trial.noise, 0}};
    const Pieces pieces = event.pieces(laws[0]);
    const double odds = log_odds_above(laws[0], pieces);
    if (!std::isfinite(odds)) return {.tie = true};
    Verdict verdict{log_probability(odds)};
    if (!is_group) {
      verdict.log_p = std::numbers::ln2 + log_probability(-std::abs(odds));
      verdict.p_one_sided = one_sided(trial, laws[0], pieces);
    }
    if (!is_group && trial.level > 0) {
      const double target = std::log((1 + trial.level) / (1 - trial.level));
      Inversion inversion(trial, event, odds);
      verdict.interval = {inversion.endpoint(-target), inversion.endpoint(target)};
      for (const double end : {verdict.interval.lower, verdict.interval.upper})
        laws.emplace_back(trial.statistic, trial.noise, inversion.finite(end));
    }
    if (event.confirm(laws)) return verdict;
  }
}

Verdict judge_plainly(const Trial& trial) {
  Conditions none;
  return judge(trial, none);
}

}  // namespace varsieve::selective
