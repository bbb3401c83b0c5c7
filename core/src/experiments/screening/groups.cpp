#include "experiments/screening/groups.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/kernels.hpp"

namespace varsieve {

Grouping Grouping::at_random(const std::vector<bool>& is_noise, int groups, Stream& stream) {
  const int factors = static_cast<int>(is_noise.size());
  const int noisy = static_cast<int>(std::count(is_noise.begin(), is_noise.end(), true));
  const int share = static_cast<int>(std::lround(1.0 * groups * noisy / factors));
  const int noise_groups = noisy == 0 ? 0 : std::clamp(share, 1, groups - 1);
  const int control_groups = groups - noise_groups;
  Grouping grouping{std::vector<int>(factors), std::vector<double>(factors, 1),
                    std::vector<bool>(control_groups, false)};
  grouping.noise.resize(groups, true);
  int dealt_control = 0;
  int dealt_noise = 0;
  for (const int factor : stream.order(factors)) {
    grouping.group_of[factor] = is_noise[factor] && noise_groups > 0
                                    ? control_groups + dealt_noise++ % noise_groups
                                    : dealt_control++ % control_groups;
  }
  return grouping;
}

EffectModel Grouping::model() const {
  if (classical) return EffectModel::main_effects(groups());
  EffectModel model = EffectModel::all_pairs(groups());
  std::erase_if(model.effects, [&](Effect effect) {
    return !effect.is_main() && noise[effect.first] && noise[effect.second];
  });
  return model;
}

Matrix Grouping::factor_levels(const Matrix& group_levels) const {
  Matrix levels(group_levels.rows(), factors());
  for (int factor = 0; factor < factors(); ++factor)
    add_scaled(levels.col(factor), signs[factor], group_levels.col(group_of[factor]),
               levels.rows());
  return levels;
}

EffectModel Grouping::carry_forward(std::span<const Effect> selected) const {
  std::vector<bool> carried(groups());
  bool has_control = false;
  for (const Effect& effect : selected) {
    // A noise factor matters only for how it interacts, which classical screening cannot see yet.
    if (effect.is_main() && noise[effect.first] && !classical) continue;
    carried[effect.first] = true;
    if (!effect.is_main()) carried[effect.second] = true;
    has_control = has_control || !effect.is_main() || !noise[effect.first];
  }
  const auto goes_on = [&](Effect effect) -> bool {
    if (effect.is_main()) return carried[group_of[effect.first]];
    const auto [a, b] = std::minmax(group_of[effect.first], group_of[effect.second]);
    if (!carried[a] || !carried[b] || (noise[a] && noise[b])) return false;
    return a == b || classical || std::count(selected.begin(), selected.end(), Effect{a, b}) > 0;
  };
  EffectModel model = EffectModel::all_pairs(factors());
  std::erase_if(model.effects, [&](Effect effect) { return !has_control || !goes_on(effect); });
  return model;
}

int first_stage_runs(const EffectModel& model) {
  return (model.parameters() + 3) / 4 * 4;
}

std::vector<int> factors_in(const EffectModel& model) {
  std::vector<int> factors;
  for (const Effect& effect : model.effects) {
    if (effect.is_main()) factors.push_back(effect.first);
  }
  return factors;
}

EffectModel renumbered(const EffectModel& model, std::span<const int> factors) {
  std::vector<int> places(model.factors);
  for (int place = 0; place < std::ssize(factors); ++place) places[factors[place]] = place;
  EffectModel own = EffectModel::main_effects(static_cast<int>(factors.size()));
  for (const Effect& effect : model.effects) {
    if (effect.is_main()) continue;
    const auto [a, b] = std::minmax(places[effect.first], places[effect.second]);
    own.effects.push_back({a, b});
  }
  std::sort(own.effects.begin() + own.factors, own.effects.end());
  return own;
}

Clause usual_analysis(int stage, const Options& shared) {
  if (shared.preset == "screening") return {"r2"};
  // docs/group-screening.md has the simulation that chose these.
  return stage == 1 ? Clause{"r2", {{"increment", "1"}, {"threshold", "95"}}}
                    : Clause{"scad", {{"li_lin", "true"}}};
}

}  // namespace varsieve
