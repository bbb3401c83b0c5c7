#include "experiments/designs/request.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "experiments/designs/balanced.hpp"
#include "numeric/householder.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

void check_compatibility(const DesignOptions& o, const DesignTables& tables, const Job& job) {
  const auto require = [&](bool given, const std::string& what, bool met,
                           const std::string& needs) {
    if (given && !met) throw InputError(concat(what, " needs ", needs, "."));
  };
  const bool has_candidates = !tables.candidates.columns.empty();
  const bool has_existing = !tables.existing.columns.empty();
  const bool by_runs = o.algorithm == "auto" || o.algorithm == "exchange";
  const std::string exchange = job.option("algorithm", "exchange");
  const bool adds_pairs = o.interactions || !o.interaction.empty();
  require(has_candidates, "A table of candidates", tables.candidates.rows() > 0, "some rows");
  require(has_candidates, "A table of candidates", by_runs, exchange);
  require(o.exchange_size.has_value(), job.option("exchange_size"), by_runs, exchange);
  require(o.distinct, job.option("distinct"), by_runs, exchange);
  require(has_existing, "Adding to existing runs", o.algorithm != "orthogonal",
          "another algorithm");
  require(o.prior_variance.has_value(), job.option("prior_variance"), o.optimality == "bayes",
          job.option("optimality", "bayes"));
  require(!o.ignore.empty(), job.option("ignore"), has_candidates || has_existing,
          "a table of runs");
  require(!o.effect.empty(), job.option("effect"), !adds_pairs,
          "to list the interactions too, since it gives the whole model");
  const bool is_plain = !adds_pairs && o.effect.empty() && !has_candidates && !has_existing &&
                        o.algorithm == "auto" && !o.exchange_size && !o.distinct;
  require(o.optimality == "es2", job.option("optimality", "es2"), is_plain,
          concat("a new design for main effects, by its own algorithm. Otherwise use ",
                 job.option("optimality", "bayes")));
}

EffectModel model_to_design(const DesignOptions& options, std::span<const std::string> names) {
  const int factors = static_cast<int>(names.size());
  EffectModel model =
      options.interactions ? EffectModel::all_pairs(factors) : EffectModel::main_effects(factors);
  std::set<Effect> effects;
  if (options.effect.empty()) effects.insert(model.effects.begin(), model.effects.end());
  for (const std::string& name : options.effect) effects.insert(find_effect(name, names));
  for (const std::string& name : options.interaction) {
    if (effects.insert(find_effect(name, names)).first->is_main())
      throw InputError(concat(quote(name), " is not an interaction. Write two factors as A:B."));
  }
  for (int factor = 0; factor < factors; ++factor) {
    const auto holds = [&](Effect effect) {
      return effect.first == factor || effect.second == factor;
    };
    if (std::none_of(effects.begin(), effects.end(), holds))
      throw InputError(concat("The factor ", quote(names[factor]), " is in none of the effects."));
  }
  model.effects.assign(effects.begin(), effects.end());
  std::stable_partition(model.effects.begin(), model.effects.end(),
                        [](Effect effect) { return effect.is_main(); });
  check_parameters(model);
  return model;
}

/// The columns of the model matrix that earlier ones determine, in these runs.
std::vector<int> dependent_columns(const EffectModel& model, const Matrix& levels) {
  constexpr double tolerance = 1e-6;  // Levels are of size 1.
  Matrix columns = model.columns(levels);
  Triangulation triangulation(columns, tolerance);
  std::vector<int> dependent;
  for (int j = 0; j < model.parameters(); ++j) {
    if (levels.rows() == 0 || !triangulation.take(j)) dependent.push_back(j);
  }
  return dependent;
}

void check_candidates(const DesignRequest& request, std::span<const std::string> names) {
  std::vector<std::string> lost;
  for (const int j :
       dependent_columns(request.model, stack_runs(request.existing, request.candidates)))
    lost.push_back(quote(request.model.effects[j - 1].name(names)));
  if (lost.empty()) return;
  throw InputError(concat("No choice of these candidates can tell ", in_words(lost),
                          " from earlier effects. Add candidates, or estimate less."));
}

/// All runs, existing ones included.
int count_runs(const DesignOptions& options, const DesignRequest& request, const Job& job) {
  const int existing = request.existing.rows();
  const int needed =
      existing + static_cast<int>(dependent_columns(request.model, request.existing).size());
  if (!options.runs && options.optimality != "d") {
    throw InputError(
        concat(job.option("optimality", options.optimality), " needs ", job.option("runs"), "."));
  }
  const int runs = options.runs.value_or((needed / 4 + 1) * 4);
  if (runs <= existing) {
    throw InputError(concat(job.option("runs"), " counts the ", count_of(existing, "existing run"),
                            " too, so it must be at least ", std::max(needed, existing + 1), "."));
  }
  if (runs >= needed || options.optimality != "d") return runs;
  throw InputError(concat(
      "The intercept and ", count_of(request.model.size(), "effect"), " need at least ", needed,
      " runs", existing > 0 ? concat(" with the ", existing, " that exist") : "", ", not ", runs,
      ". For a supersaturated design, pass ", job.option("optimality", "bayes"), "."));
}

void check_balance(int runs, int factors, const Job& job) {
  if (factors < 2 || runs % 2 != 0) {
    throw InputError(concat("E(s^2) needs two factors or more, and an even number of runs. Use ",
                            job.option("optimality", "bayes"), "."));
  }
  int needed = runs;
  while (balanced_columns(needed) < factors) needed += 2;
  if (needed == runs) return;
  throw InputError(concat(factors, " factors need at least ", needed,
                          " runs for no two balanced columns to be the same, not ", runs, "."));
}

}  // namespace

void check_parameters(const EffectModel& model) {
  if (model.parameters() <= limits::parameters) return;
  throw InputError(concat("The model has ", model.parameters(), " parameters; the limit is ",
                          limits::parameters, ". Take fewer factors or interactions."));
}

std::vector<Factor> factors_to_design(const DesignOptions& options, const DesignTables& tables,
                                      const Job& job) {
  check_compatibility(options, tables, job);
  if (tables.existing.rows() >= limits::runs)
    throw InputError(
        concat("A design has at most ", limits::runs, " runs, existing ones included."));
  std::vector<const Dataset*> given;
  for (const Dataset* runs : {&tables.candidates, &tables.existing}) {
    if (!runs->columns.empty()) given.push_back(runs);
  }
  std::vector<Factor> factors = declare_factors(options.factor, tables.factors, job);
  if (factors.empty() && !given.empty())
    factors = factors_of_runs(*given[0], options.ignore, given[0] == &tables.candidates, job);
  settle_factors(factors, options.factors, given, job);
  return factors;
}

DesignRequest make_design_request(const DesignOptions& options, const DesignTables& tables,
                                  std::span<const Factor> factors, const Job& job) {
  const std::vector<std::string> names = names_of(factors);
  DesignRequest request{.model = model_to_design(options, names),
                        .runs = 0,
                        .seed = options.seed,
                        .existing = code_runs(tables.existing, factors),
                        .candidates = code_runs(tables.candidates, factors),
                        .algorithm = options.algorithm,
                        .exchange_size = options.exchange_size,
                        .distinct = options.distinct,
                        .starts = options.starts};
  request.runs = count_runs(options, request, job) - request.existing.rows();
  if (options.optimality == "bayes")
    request.precision = 1 / options.prior_variance.value_or(usual_prior_variance);
  if (options.optimality == "es2") check_balance(request.runs, request.model.factors, job);
  if (options.optimality == "d" && request.candidates.rows() > 0) check_candidates(request, names);
  return request;
}

}  // namespace varsieve
