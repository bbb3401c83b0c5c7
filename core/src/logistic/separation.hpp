#pragma once

#include <vector>

#include "logistic/logistic_fit.hpp"

namespace varsieve {

/// A direction along which the likelihood rises for ever: it leaves some rows as they are, and
/// takes the rest towards their own outcomes (Albert and Anderson, 1984).
struct Separation {
  /// How many rows it moves. Zero if there is no such direction.
  int rows = 0;
  /// One for each column of the fit.
  std::vector<double> direction = {};
  /// The columns whose coefficients the other rows leave open.
  std::vector<int> unbounded = {};
};

/// The rows that add nothing to the deviance, which every separated row is among.
std::vector<int> find_separated_rows(const Outcomes& outcomes, const Fitted& fitted);

/// `fit` has been solved for its coefficients.
Separation find_separation(const Outcomes& outcomes, const LogisticFit& fit);

}  // namespace varsieve
