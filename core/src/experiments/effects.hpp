#pragma once

#include <compare>
#include <span>
#include <string>
#include <vector>

#include "numeric/matrix.hpp"

namespace varsieve {

/// A factor's main effect, or the interaction of two factors with `first < second`.
struct Effect {
  int first = 0;
  int second = -1;

  bool is_main() const { return second < 0; }
  std::string name(std::span<const std::string> factors) const {
    return is_main() ? factors[first] : factors[first] + ":" + factors[second];
  }
  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 in the generated comparison.
  auto operator<=>(const Effect&) const = default;
};

/// An intercept and some effects of factors. *Levels* are a matrix of runs by factors, in which a
/// factor's low level is -1 and its high level +1.
struct EffectModel {
  int factors = 0;
  /// Main effects first.
  std::vector<Effect> effects = {};

  static EffectModel main_effects(int factors);
  static EffectModel all_pairs(int factors);

  int size() const { return static_cast<int>(effects.size()); }
  int parameters() const { return size() + 1; }
  bool has_interactions() const { return !effects.empty() && !effects.back().is_main(); }
  /// The model matrix, whose first column is the intercept's.
  Matrix columns(const Matrix& levels) const;
  /// One row of it.
  void fill_row(double* row, const Matrix& levels, int run) const;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the implicit comparison with 0 for a pointer.
  auto operator<=>(const EffectModel&) const = default;
};

/// The rows of `levels` that `runs` lists, in that order.
Matrix pick_runs(const Matrix& levels, std::span<const int> runs);
/// The runs of `first` and then those of `second`, either of which may be empty.
Matrix stack_runs(const Matrix& first, const Matrix& second);

}  // namespace varsieve
