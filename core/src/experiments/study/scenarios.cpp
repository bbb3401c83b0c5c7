#include "experiments/study/scenarios.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "experiments/factors.hpp"
#include "experiments/study/two_stage.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// The values in their order, each once.
std::vector<double> axis_of(const std::vector<double>& given, double usual) {
  std::vector<double> values;
  for (const double value : given) {
    if (std::count(values.begin(), values.end(), value) == 0) values.push_back(value);
  }
  return values.empty() ? std::vector{usual} : values;
}

void check_grid(const StudyOptions& options, const Job& job) {
  if (options.factors.empty()) {
    throw InputError(concat("Say how many factors there are, as in ", job.option("factors", "10"),
                            ", or give a design."));
  }
  double scenarios = 1;
  for (const auto* axis :
       {&options.factors, &options.active_rate, &options.effect_mean, &options.runs})
    scenarios *= std::max<double>(static_cast<double>(axis->size()), 1);
  if (scenarios > limits::scenarios)
    throw InputError(
        concat("The grid has ", scenarios, " scenarios; the limit is ", limits::scenarios, "."));
  const auto is_whole = [](double value) { return value == std::trunc(value); };
  if (!std::ranges::all_of(options.factors, is_whole) ||
      !std::ranges::all_of(options.runs, is_whole))
    throw InputError("The numbers of factors and of runs must be whole.");
  if (!options.main_effects_only &&
      std::ranges::max(options.factors) > limits::interacting_factors) {
    throw InputError(concat("With interactions the limit is ", limits::interacting_factors,
                            " factors. Take fewer, or pass ", job.option("main_effects_only"),
                            "."));
  }
  if (!options.interaction_rates.empty() && options.interaction_rates.size() != 3) {
    throw InputError(concat(job.option("interaction_rates"),
                            " needs three chances: for no, one and two active parents."));
  }
}

void fix_effect(World& world, const std::string& entry) {
  const std::size_t equals = entry.rfind('=');
  const std::optional<double> value =
      equals == std::string::npos ? std::nullopt : parse_numeral(trimmed(entry.substr(equals + 1)));
  if (!value || !std::isnormal(*value * *value))
    throw InputError(
        concat("Write an active effect as x1=10, with a coefficient other than 0, not ",
               quote(entry), "."));
  const Effect effect = find_effect(entry.substr(0, equals), world.names);
  if (!effect.is_main() && !world.model.has_interactions())
    throw InputError(concat(quote(entry), " is an interaction, and the study has none."));
  world.fixed[world.place_of(effect)] = *value;
}

/// As many as group screening takes on average under the classical rule. The pilot has a seed of
/// its own, so that a scenario has the same size in every study.
int usual_runs(World world, Job& job) {
  constexpr std::array<std::pair<int, int>, 3> customary{{{10, 32}, {15, 58}, {20, 94}}};
  for (const auto& [factors, runs] : customary) {
    if (world.model.factors == factors && world.model.has_interactions()) return runs;
  }
  constexpr int pilot_replicates = 500;
  world.seed = -1;
  const std::array<Clause, 2> clauses{{{"group"}, {"r2"}}};
  return static_cast<int>(
      std::lround(TwoStage(clauses, {}, world, job).mean_runs(pilot_replicates, job)));
}

}  // namespace

Scenarios::Scenarios(const StudyOptions& options, const Dataset& design, Job& job)
    : options_(options) {
  if (!design.columns.empty()) {
    read_design(design, job);
  } else if (!options.ignore.empty()) {
    throw InputError(concat(job.option("ignore"), " needs a design."));
  }
  check_grid(options_, job);
  for (const double factors : axis_of(options_.factors, 0)) {
    for (const double rate : axis_of(options_.active_rate, EffectPrior().main_rate)) {
      for (const double mean : axis_of(options_.effect_mean, 12)) {
        for (const double runs : axis_of(options_.runs, 0))
          add({static_cast<int>(factors), rate, mean, static_cast<int>(runs)}, job);
      }
    }
  }
}

void Scenarios::read_design(const Dataset& design, Job& job) {
  if (design.rows() < 4 || design.rows() > limits::runs)
    throw InputError(
        concat("A design needs from 4 to ", limits::runs, " runs, not ", design.rows(), "."));
  std::vector<Factor> factors = factors_of_runs(design, options_.ignore, false, job);
  settle_factors(factors, {}, std::array{&design}, job);
  if (factors.size() < 2) throw InputError("A design needs two factors or more.");
  own_design_ = code_runs(design, factors);
  own_names_ = names_of(factors);
  const auto settle = [&](std::vector<double>& option, const char* name, int own) {
    if (!option.empty() && option != std::vector<double>{1.0 * own})
      throw InputError(
          concat("The design has ", own, " ", name, ". Leave out ", job.option(name), "."));
    option = {1.0 * own};
  };
  settle(options_.factors, "factors", own_design_.cols());
  settle(options_.runs, "runs", own_design_.rows());
}

void Scenarios::add(Study::Scenario scenario, Job& job) {
  const World world = world_of(scenario);
  if (scenario.runs == 0) scenario.runs = usual_runs(world, job);
  scenario.expected_active = world.expected_active();
  scenario.k = world.k();
  list_.push_back(scenario);
}

World Scenarios::world_of(const Study::Scenario& scenario) const {
  const int factors = scenario.factors;
  World world{.model = options_.main_effects_only ? EffectModel::main_effects(factors)
                                                  : EffectModel::all_pairs(factors),
              .names = own_names_,
              .prior = {scenario.active_rate},
              .effect_mean = scenario.effect_mean,
              .effect_sd = options_.effect_sd,
              .inactive_sd = options_.inactive_sd,
              .error_sd = options_.error_sd,
              .seed = options_.seed};
  while (std::ssize(world.names) < factors)
    world.names.push_back(concat("x", world.names.size() + 1));
  std::ranges::copy(options_.interaction_rates, world.prior.interaction_rates.begin());
  for (const std::string& entry : options_.effect) fix_effect(world, entry);
  return world;
}

}  // namespace varsieve
