#pragma once

#include <array>
#include <cmath>

namespace varsieve {

/// How likely the effects of a screening experiment are to be active.
struct EffectPrior {
  /// For a main effect.
  double main_rate = 0.1;
  /// For an interaction with no, one or two active parents.
  std::array<double, 3> interaction_rates = {0.005, 0.125, 0.25};

  double expected(double mains, double interactions) const {
    const double q = main_rate;
    const auto [none, one, both] = interaction_rates;
    return mains * q +
           interactions * (none * (1 - q) * (1 - q) + 2 * one * q * (1 - q) + both * q * q);
  }

  /// K: one more than the expected number of active effects, rounded up.
  int allowance(double mains, double interactions) const {
    constexpr double rounding = 1e-9;
    return static_cast<int>(std::ceil(expected(mains, interactions) + 1 - rounding));
  }
};

}  // namespace varsieve
