#pragma once

#include <span>
#include <string>
#include <vector>

#include "experiments/effects.hpp"
#include "experiments/recipe.hpp"
#include "experiments/stream.hpp"

/// The rules of two-stage group screening, which real and simulated experiments share.
namespace varsieve {

inline constexpr int usual_groups = 5;
/// Stage 2 has so many more runs than effects.
inline constexpr int spare_runs = 5;

struct Grouping {
  /// For each factor: its group, and the level that it takes when the group is high.
  std::vector<int> group_of = {};
  std::vector<double> signs = {};
  /// For each group, whether its factors are noise factors.
  std::vector<bool> noise = {};
  /// Whether stage 1 leaves out the interactions of groups.
  bool classical = false;

  /// Deals control and noise factors at random into groups of their own, nearly equal in size.
  /// `groups` must be from 2 to the number of factors.
  static Grouping at_random(const std::vector<bool>& is_noise, int groups, Stream& stream);

  int groups() const { return static_cast<int>(noise.size()); }
  int factors() const { return static_cast<int>(group_of.size()); }
  /// The model of stage 1, whose factors are the groups.
  EffectModel model() const;
  /// The factors' levels in runs that have these levels of the groups.
  Matrix factor_levels(const Matrix& group_levels) const;
  /// The effects of factors that go on, given the effects of groups that stage 1 selected.
  EffectModel carry_forward(std::span<const Effect> selected) const;
};

/// The least multiple of four that can estimate the model.
int first_stage_runs(const EffectModel& model);

/// The factors whose main effects are in `model`.
std::vector<int> factors_in(const EffectModel& model);
/// The same effects as a model of `factors` alone, numbered by their places in that list.
EffectModel renumbered(const EffectModel& model, std::span<const int> factors);

/// What `auto` stands for in stage 1 or 2.
Clause usual_analysis(int stage, const Options& shared);

}  // namespace varsieve
