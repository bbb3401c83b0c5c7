#pragma once

#include <optional>
#include <vector>

#include "experiments/effects.hpp"

namespace varsieve {

/// A regular fraction of the full factorial: each factor is a product of some basic factors.
struct Fraction {
  /// For each factor, a bit for each of those. A basic factor is the first to have its bit.
  std::vector<unsigned> generators;

  /// The fewest factors whose product is constant. A full factorial has none.
  std::optional<int> resolution() const;
  /// Repeated as often as `runs` need.
  Matrix levels(int runs) const;
};

/// A fraction whose size divides `runs` and in which all effects of `model` are orthogonal. It has
/// resolution V or more if the search finds that, and otherwise IV if it finds that.
std::optional<Fraction> find_fraction(const EffectModel& model, int runs);

}  // namespace varsieve
