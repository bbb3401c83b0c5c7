#pragma once

#include <optional>
#include <span>

#include "data/design.hpp"
#include "experiments/effects.hpp"
#include "experiments/recipe.hpp"
#include "model/subset.hpp"

namespace varsieve {

/// Runs, and the effects to choose among.
struct Layout {
  EffectModel model;
  Matrix levels;
  /// Of the factors.
  std::vector<std::string> names;
};

struct Finding {
  /// Places among the model's effects.
  Subset effects = {};
  /// Whether a search proved the model best.
  bool proved = false;
};

/// Applies one recipe to any number of responses on the same runs. Threads may share it.
class Analyst {
 public:
  /// `recipe` must outlive it. K sets the increment of an R-squared rule that has none.
  Analyst(const Recipe& recipe, const Layout& layout, int k, Job& job);

  Finding select(std::span<const double> response, Job& job) const;

 private:
  void prepare_design(const Layout& layout, Job& job);
  Subset select_by_r2(std::span<const double> response) const;

  const Recipe& recipe_;
  int k_;
  /// For an R-squared rule: the model matrix.
  Matrix columns_;
  /// For any other method: its input, and the effect that each term is.
  Dataset table_;
  std::optional<Design> design_;
  std::vector<int> effect_of_term_;
};

}  // namespace varsieve
