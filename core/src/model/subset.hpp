#pragma once

#include <algorithm>
#include <vector>

namespace varsieve {

/// The terms of a model, in increasing order.
using Subset = std::vector<int>;

inline bool holds(const Subset& subset, int term) {
  return std::binary_search(subset.begin(), subset.end(), term);
}

/// `subset` with `term` added if it was absent, and removed if it was present.
inline Subset toggled(Subset subset, int term) {
  const auto place = std::lower_bound(subset.begin(), subset.end(), term);
  if (place != subset.end() && *place == term) {
    subset.erase(place);
  } else {
    subset.insert(place, term);
  }
  return subset;
}

/// How well a model fits.
struct Fit {
  /// The RSS or deviance. An exact fit has the problem's `exact_loss`, not zero, so that exact fits
  /// tie.
  double loss = 0;
  /// The rank of the model, its intercept counted.
  int df = 1;
};

struct Candidate {
  Subset terms;
  Fit fit;

  int size() const { return static_cast<int>(terms.size()); }
};

/// Losses closer than this, relatively, are tied. It is above the rounding error of a fit and far
/// below any difference that matters.
inline constexpr double tie_tolerance = 1e-10;

}  // namespace varsieve
