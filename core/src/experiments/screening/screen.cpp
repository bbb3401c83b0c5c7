#include "varsieve/screen.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "experiments/analyst.hpp"
#include "experiments/designs/request.hpp"
#include "experiments/screening/protocol.hpp"
#include "model/effect_prior.hpp"
#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// Refuses options that this step would leave without effect.
void check_step(const ScreenOptions& o, bool is_new) {
  const bool declares = o.factors || !o.factor.empty() || o.signs || !o.noise.empty() || o.groups ||
                        !o.group.empty() || o.classical || o.y;
  const bool analyses = o.method != "auto" || o.increment || o.threshold;
  if (is_new && o.analyse)
    throw InputError("There is nothing to analyse, since no stage has been planned.");
  if (is_new && analyses)
    throw InputError("Stage 1 has no results yet. Choose the method when you analyse it.");
  if (!is_new && declares) {
    throw InputError(
        "Stage 1 is already planned, which settles the factors, groups and response. "
        "Start a new experiment in a new folder.");
  }
}

std::vector<Screening::Group> list_groups(const Protocol& protocol) {
  const Grouping& grouping = protocol.grouping;
  std::vector<Screening::Group> groups;
  groups.reserve(grouping.groups());
  for (int group = 0; group < grouping.groups(); ++group)
    groups.push_back({protocol.group_names[group], grouping.noise[group]});
  for (int j = 0; j < grouping.factors(); ++j)
    groups[grouping.group_of[j]].factors.push_back(protocol.factors[j].name);
  return groups;
}

/// Gives `protocol` the runs for its model.
StagePlan plan_stage(Protocol protocol, const ScreenOptions& options, Job& job) {
  const EffectModel& model = protocol.model;
  check_parameters(model);
  const int runs = options.runs.value_or(protocol.stage == 1 ? first_stage_runs(model)
                                                             : model.size() + spare_runs);
  if (runs < model.parameters()) {
    throw InputError(concat("Stage ", protocol.stage, " has ", count_of(model.size(), "effect"),
                            ", which need at least ", model.parameters(), " runs, not ", runs,
                            "."));
  }
  const Matrix levels = find_design({model, runs, options.seed}, job).levels;
  job.check_interrupt();  // A plan is final, so none is made of a search that the user broke off.
  if (job.should_stop()) job.note("stopped", "The time limit cut the search for a design short.");
  Stream stream(Stream::Use::run_order,
                {std::uint64_t(options.seed), std::uint64_t(protocol.stage)});
  protocol.levels = pick_runs(levels, stream.order(runs));
  return {protocol.stage, protocol.sheet(), model.size(), d_efficiency_of(model, levels),
          protocol.to_value()};
}

Recipe recipe_for(const ScreenOptions& options, const Protocol& protocol, const Job& job) {
  const Options shared{
      .preset = options.preset, .active_rate = protocol.active_rate, .seed = options.seed};
  const std::vector<Clause> clauses = parse_clauses(options.method);
  if (clauses.size() > 1)
    throw InputError(concat("A stage takes one method, not ", quote(options.method), "."));
  Clause clause = clauses[0];
  if (clause.text() == "auto") {
    clause = options.increment || options.threshold ? Clause{"r2"}
                                                    : usual_analysis(protocol.stage, shared);
  }
  const auto add = [&](const char* name, std::optional<double> value) {
    if (value && clause.word != "r2")
      throw InputError(concat(job.option(name), " needs ", job.option("method", "r2"), "."));
    if (value) clause.settings.emplace_back(name, shortest(*value));
  };
  add("increment", options.increment);
  add("threshold", options.threshold);
  return {clause, shared};
}

/// Fits the selected effects by least squares. They are independent, as all of a stage's are.
void fit_selected(StageAnalysis& analysis, const Layout& layout, std::span<const double> response) {
  Matrix columns = layout.model.columns(layout.levels);
  const int size = columns.cols();
  standardize(columns.append_column(), response.data(), columns.rows(), response[0], 0, 1);
  Triangulation triangulation(columns, 0);
  triangulation.take(0);
  const double total = triangulation.residual(size);
  triangulation.take(1, size - 1);
  analysis.r_squared = size > 1 ? 1 - triangulation.residual(size) / total : 0;
  std::vector<double> values(columns.col(size), columns.col(size) + size);
  solve_upper(columns, values);
  for (int j = 1; j < size; ++j)
    analysis.selected.push_back({layout.model.effects[j - 1].name(layout.names), values[j]});
}

/// Returns the selected effects.
std::vector<Effect> analyse_stage(StageAnalysis& analysis, const Protocol& protocol,
                                  const Recipe& recipe, std::span<const double> response,
                                  Job& job) {
  const double factors = protocol.grouping.factors();
  const int k = EffectPrior{protocol.active_rate}.allowance(factors, factors * (factors - 1) / 2);
  Layout layout{protocol.model, protocol.levels, protocol.names()};
  const Finding finding = Analyst(recipe, layout, k, job).select(response, job);
  if (job.should_stop()) job.give_up("the analysis was finished");
  layout.model.effects.clear();
  for (const int j : finding.effects) layout.model.effects.push_back(protocol.model.effects[j]);
  analysis = {protocol.stage, recipe.name};
  fit_selected(analysis, layout, response);
  if (finding.effects.empty() && recipe.rule) {
    job.note("blocked", concat("No effect adds over ",
                               significant(recipe.rule->increment.value_or(99.0 / k), 3),
                               " points to R-squared. Several effects of like size can block each "
                               "other so; try a lower ",
                               job.option("increment"), "."));
  }
  return layout.model.effects;
}

/// The protocol of stage 2, without runs.
Protocol carry_on(Protocol protocol, std::span<const Effect> selected, StageAnalysis& analysis) {
  const EffectModel carried = protocol.grouping.carry_forward(selected);
  protocol.stage = 2;
  protocol.varied = factors_in(carried);
  protocol.model = renumbered(carried, protocol.varied);
  analysis.carried_factors = protocol.names();
  for (const Effect& effect : protocol.model.effects)
    analysis.carried_effects.push_back(effect.name(analysis.carried_factors));
  return protocol;
}

std::vector<std::string> name_active(const Protocol& protocol, std::span<const Effect> selected,
                                     Job& job) {
  const std::vector<std::string> names = protocol.names();
  const Grouping& grouping = protocol.grouping;
  std::vector<std::string> active;
  for (const Effect& effect : selected) {
    const bool is_noise = grouping.noise[grouping.group_of[protocol.varied[effect.first]]];
    if (!effect.is_main() || !is_noise) active.push_back(effect.name(names));
  }
  if (active.size() < selected.size())
    job.note("noise", "Main effects of noise factors are fitted, but not listed as active.");
  if (protocol.varied.size() < protocol.factors.size()) {
    job.note("held",
             "Some factors were held fixed. A main effect here includes any interaction "
             "with one of those, at that setting.");
  }
  return active;
}

}  // namespace

Screening screen(const ScreenOptions& given, const Dataset& table, const Value& saved,
                 const Context& context) {
  ScreenOptions options = given;
  OptionSet(options).check(context.option_style);
  Job job(context, options.threads, options.time_limit);
  check_step(options, saved.is_null());
  Protocol protocol =
      saved.is_null() ? Protocol::declare(options, table, job) : Protocol::from_value(saved);
  protocol.active_rate = options.active_rate.value_or(protocol.active_rate);
  const bool plans = !options.analyse && protocol.stage == 1;
  if (options.runs && !plans)
    throw InputError(concat(job.option("runs"), " applies only when a stage is planned."));

  Screening result{list_groups(protocol)};
  if (!saved.is_null()) {
    const Recipe recipe = recipe_for(options, protocol, job);
    const std::vector<Effect> selected = analyse_stage(result.analysis.emplace(), protocol, recipe,
                                                       protocol.read_results(table, job), job);
    if (protocol.stage == 2) {
      result.active = name_active(protocol, selected, job);
    } else {
      protocol = carry_on(protocol, selected, *result.analysis);
      if (protocol.varied.empty()) result.active.emplace();
    }
  }
  if (plans && !result.active) result.plan = plan_stage(protocol, options, job);
  result.notes = job.notes();
  // A method's own standard errors are not passed on, so neither is the warning about them.
  std::erase_if(result.notes, [](const Note& note) { return note.code == "standard_errors"; });
  return result;
}

}  // namespace varsieve
