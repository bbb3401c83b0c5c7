#include "experiments/study/two_stage.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "experiments/designs/request.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

GroupSettings read_group_settings(std::span<const Clause> clauses, const World& world) {
  if (clauses.size() > 3)
    throw InputError("The method group takes at most two others after it, one for each stage.");
  GroupSettings settings;
  clauses[0].apply_to(OptionSet(settings));
  const int factors = world.model.factors;
  settings.groups = settings.groups.value_or(std::min(usual_groups, factors));
  if (settings.groups > factors)
    throw InputError(concat(factors, " factors cannot make ", *settings.groups, " groups."));
  settings.classical = settings.classical || !world.model.has_interactions();
  return settings;
}

Recipe recipe_of_stage(int stage, std::span<const Clause> clauses, const Options& shared) {
  const Clause& clause = clauses[std::min<std::size_t>(stage, clauses.size() - 1)];
  const bool is_usual = clauses.size() == 1 || clause.text() == "auto";
  return {is_usual ? usual_analysis(stage, shared) : clause, shared};
}

Layout lay_out_groups(const Grouping& grouping, int seed, Job& job) {
  Layout layout{grouping.model()};
  check_parameters(layout.model);
  layout.levels = find_design({layout.model, first_stage_runs(layout.model), seed}, job).levels;
  for (int group = 1; group <= grouping.groups(); ++group)
    layout.names.push_back(concat("G", group));
  return layout;
}

/// The factors of `model` in an order that depends little on their labels, so that models of the
/// same shape mostly become the same model, and share a design.
std::vector<int> factors_by_shape(const EffectModel& model, const Grouping& grouping) {
  std::vector<int> partners(model.factors);
  std::vector<int> reach(model.factors);
  std::vector<int> factors = factors_in(model);
  const auto pairs = std::span(model.effects).subspan(factors.size());
  for (const auto [a, b] : pairs) {
    ++partners[a];
    ++partners[b];
  }
  for (const auto [a, b] : pairs) {
    reach[a] += partners[b];
    reach[b] += partners[a];
  }
  const auto shape = [&](int j) {
    return std::tuple(partners[j], reach[j], grouping.group_of[j], j);
  };
  std::sort(factors.begin(), factors.end(), [&](int a, int b) { return shape(a) < shape(b); });
  return factors;
}

}  // namespace

Matrix SecondStages::levels_for(const EffectModel& model, Job& job) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = known_.find(model); found != known_.end()) return found->second;
  }
  const DesignRequest request{
      .model = model, .runs = model.size() + spare_runs, .seed = seed_, .quick = true};
  Matrix levels = find_design(request, job).levels;
  constexpr double most_cells = 0x1p24;  // 128 MiB. With many groups, few models recur.
  const std::scoped_lock lock(mutex_);
  cells_ += levels.rows() * levels.cols();
  if (cells_ <= most_cells) known_.emplace(model, levels);
  return levels;
}

TwoStage::TwoStage(std::span<const Clause> clauses, const Options& shared, const World& world,
                   Job& job)
    : world_(world),
      settings_(read_group_settings(clauses, world)),
      first_recipe_(recipe_of_stage(1, clauses, shared)),
      second_recipe_(recipe_of_stage(2, clauses, shared)),
      first_(lay_out_groups(deal(0), world.seed, job)),
      first_analyst_(first_recipe_, first_, world.k(), job) {}

Grouping TwoStage::deal(int replicate) const {
  Stream stream = world_.stream(Stream::Use::grouping, replicate);
  Grouping grouping = Grouping::at_random(std::vector<bool>(world_.model.factors),
                                          settings_.groups.value_or(usual_groups), stream);
  grouping.classical = settings_.classical;
  return grouping;
}

TwoStage::Carried TwoStage::run_first_stage(const TrueEffects& truth, int replicate, Stream& errors,
                                            Job& job) const {
  Grouping grouping = deal(replicate);
  Stream knowledge = world_.stream(Stream::Use::known_signs, replicate);
  for (int j = 0; j < grouping.factors(); ++j) {
    if (knowledge.chance(settings_.known_signs) && truth.coefficients[j] < 0)
      grouping.signs[j] = -1;
  }
  const Matrix columns = world_.model.columns(grouping.factor_levels(first_.levels));
  std::vector<Effect> selected;
  for (const int j : first_analyst_.select(world_.respond(truth, columns, errors), job).effects)
    selected.push_back(first_.model.effects[j]);
  EffectModel model = grouping.carry_forward(selected);
  if (!world_.model.has_interactions()) model.effects.resize(factors_in(model).size());
  return {grouping, model};
}

Conclusion TwoStage::run(const TrueEffects& truth, int replicate, SecondStages& designs,
                         Job& job) const {
  Stream errors = world_.stream(Stream::Use::stage_errors, replicate);
  const Carried carried = run_first_stage(truth, replicate, errors, job);
  Conclusion conclusion{.runs = first_.levels.rows()};
  if (carried.model.effects.empty()) return conclusion;

  const std::vector<int> factors = factors_by_shape(carried.model, carried.grouping);
  Layout second{renumbered(carried.model, factors)};
  second.levels = designs.levels_for(second.model, job);
  const int runs = second.levels.rows();
  Matrix levels(runs, world_.model.factors);
  for (int j = 0; j < levels.cols(); ++j) std::fill_n(levels.col(j), runs, -1.0);
  for (int j = 0; j < second.model.factors; ++j) {
    std::copy_n(second.levels.col(j), runs, levels.col(factors[j]));
    second.names.push_back(world_.names[factors[j]]);
  }
  const Finding finding =
      Analyst(second_recipe_, second, world_.k(), job)
          .select(world_.respond(truth, world_.model.columns(levels), errors), job);
  for (const int j : finding.effects) {
    const Effect effect = second.model.effects[j];
    const int a = factors[effect.first];
    const int b = effect.is_main() ? a : factors[effect.second];
    conclusion.selected.push_back(world_.place_of({std::min(a, b), a == b ? -1 : std::max(a, b)}));
  }
  conclusion.runs += runs;
  conclusion.proved = finding.proved;
  return conclusion;
}

double TwoStage::mean_runs(int replicates, Job& job) const {
  double second_runs = 0;
  for (int replicate = 0; replicate < replicates; ++replicate) {
    job.check_interrupt();
    Stream errors = world_.stream(Stream::Use::stage_errors, replicate);
    const int effects =
        run_first_stage(world_.draw(replicate), replicate, errors, job).model.size();
    if (effects > 0) second_runs += effects + spare_runs;
  }
  return first_.levels.rows() + second_runs / replicates;
}

}  // namespace varsieve
