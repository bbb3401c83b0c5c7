#pragma once

#include <vector>

#include "numeric/matrix.hpp"

namespace varsieve {

/// Some rows, reduced to the triangular factor of their weighted columns. The first column is of
/// ones, so the first row holds the means, and the rest is the factor of the centred columns.
struct Digest {
  Matrix factor;
  int rows = 0;
  int observations = 0;

  /// Takes in other rows with the same columns.
  void absorb(Digest other);
};

/// The rows of a design, as digests of its columns.
struct DigestedRows {
  struct Unit {
    /// A digest holds (x - shift) * scale.
    double shift = 0;
    double scale = 1;
    /// A centred column no longer than this is rounding error.
    double noise = 0;
  };

  /// One for each column of the design, the responses last.
  std::vector<Unit> units;
  /// What the weights were divided by.
  double weight_unit = 1;
  int folds = 1;
  /// The folds of one repeat after another.
  std::vector<Digest> parts = {};

  int repeats() const { return static_cast<int>(parts.size()) / folds; }
};

}  // namespace varsieve
