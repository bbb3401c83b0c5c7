#include "inference/replay.hpp"

#include <cmath>

#include "base/text.hpp"
#include "inference/error_scale.hpp"
#include "inference/selectors.hpp"
#include "linear/linear_problem.hpp"
#include "methods/stepwise/stepwise.hpp"
#include "selection/choice.hpp"
#include "tuning/path_request.hpp"
#include "varsieve/error.hpp"

namespace varsieve::selective {
namespace {

/// For all searches for rivals, unless the options insist on them. About as many nanoseconds.
constexpr double automatic_budget = 1e10;

std::unique_ptr<Replay> start_replay(const Design& design, const Plan& plan, Ground ground,
                                     Job& job) {
  auto replay = std::make_unique<Replay>(Replay{std::move(ground)});
  replay->sigma = find_sigma(design, &replay->ground.basis, plan, job);
  replay->ground.noise = noise_of(replay->sigma);
  return replay;
}

std::unique_ptr<Replay> start_replay(const Design& design, const Plan& plan, Job& job) {
  const bool needs_full_model = !plan.sigma && has_full_model(design);
  Basis basis =
      make_basis(design, needs_full_model ? Coverage::all_terms : Coverage::few_terms, job);
  Candidates candidates = choose_candidates(design, basis, plan.selection, job);
  return start_replay(design, plan, {std::move(basis), std::move(candidates)}, job);
}

/// In the units of a basis, where a column has unit length rather than unit variance.
std::vector<double> lasso_penalties(const Design& design, const Ground& ground,
                                    const Options& options, Job& job) {
  const std::vector<double> factors = penalty_factors(design, options, job);
  const double root_weight = std::sqrt(design.total_weight() * design.weight_unit());
  std::vector<double> penalties;
  for (int term = 0; term < ground.basis.terms(); ++term) {
    const int own = ground.candidates.terms[term];
    const double deviation =
        options.standardize ? 1 : own_length(design, design.first_column(own), job) / root_weight;
    const double penalty = options.lambdas[0] * root_weight * factors[own] / deviation;
    penalties.insert(penalties.end(), ground.basis.width(term),
                     std::isinf(factors[own]) ? infinity : penalty);
  }
  return penalties;
}

std::unique_ptr<Replay> replay_lasso(const Design& design, const Plan& plan, Job& job) {
  auto replay = start_replay(design, plan, job);
  const Ground& ground = replay->ground;
  replay->selector =
      lasso_selector(ground, lasso_penalties(design, ground, plan.selection, job), job);
  replay->procedure = describe_choice(plan.selection, {});
  return replay;
}

Settings settings_on(const LinearProblem& problem, Constraints& constraints, const Options& options,
                     Job& job) {
  return choose_settings({problem.rows(), problem.terms(), problem.columns(),
                          [&](const Subset& terms) { return problem.fit(terms); }},
                         constraints, options, job);
}

/// The automatic limit on size starts from the shape of the table, but a response can move it.
void note_limit(Replay& replay, const Options& options, Job& job) {
  Constraints first = replay.ground.candidates.constraints;
  const int limit = first.max_size;
  Job quiet({}, 1);
  settings_on(LinearProblem(replay.ground.basis), first, options, quiet);
  replay.limit_is_fixed = limit == first.max_size;
  const std::string terms = count_of(limit, "term");
  const std::string option = job.option("max_size");
  if (replay.limit_is_fixed) {
    job.note("size_limit",
             concat("Models are limited to ", terms, ", since larger ones could fit noise. ",
                    option, " sets another limit."));
  } else {
    job.note("approximate",
             concat("The tests are approximate: the data moved the limit on size to ", terms,
                    ", which the tests take as fixed. ", option, " fixes a limit in advance."));
  }
}

/// Terms of different widths, or under heredity, compete as they do in `select`.
GreedyRun step_by_criterion(Ground& ground, const Plan& plan, int steps, Job& job) {
  const LinearProblem problem(ground.basis, job.threads());
  Constraints& constraints = ground.candidates.constraints;
  GreedyRun run{plan.selection, {}, {}, constraints.kept};
  run.options.max_size = static_cast<int>(constraints.kept.size()) + steps;
  run.settings = settings_on(problem, constraints, run.options, job);
  if (!plan.stop) constraints.min_size = constraints.max_size;
  const Criterion criterion = run.settings.make_criterion();
  const SearchResult found = search_forward({problem, criterion, constraints, run.options}, job);
  if (job.should_stop()) job.give_up("the path was complete");
  for (const StepTaken& step : found.steps) {
    run.moves.push_back(step.move.term);
    run.model = toggled(run.model, step.move.term);
  }
  return run;
}

std::unique_ptr<Replay> replay_steps(const Design& design, const Plan& plan, Job& job) {
  const bool by_criterion = has_free_factor(design) || plan.selection.heredity != "none";
  const bool streams = !by_criterion && is_worth_streaming(design);
  auto replay = streams ? start_replay(design, plan, {}, job) : start_replay(design, plan, job);
  Ground& ground = replay->ground;
  const UnitColumns columns =
      streams ? stream_columns(design, plan.selection, ground, job) : held_columns(ground.basis);
  const int kept = static_cast<int>(ground.kept().size());
  const int steps = steps_to_take(plan, design.observations(), ground.basis.terms() - kept, kept);
  if (by_criterion) {
    replay->selector = greedy_selector(ground, step_by_criterion(ground, plan, steps, job));
  } else {
    EntryRule rule{plan.selection.method == "lar", steps};
    if (plan.stop) rule.charge = *plan.stop == "aic" ? 2 : std::log(design.observations());
    replay->selector = entry_selector(ground, columns, rule, job);
    if (streams) hold_terms(ground.basis, columns, replay->selector->model());
  }
  replay->procedure =
      describe_steps(plan, static_cast<int>(replay->selector->model().size()) - kept);
  return replay;
}

std::unique_ptr<Replay> replay_choice(const Design& design, const Plan& plan, Job& job) {
  const Options& options = plan.selection;
  auto [choice, basis, candidates] = choose_linear_subset(design, options, job);
  if (job.should_stop()) job.give_up("a model was chosen");
  if (choice.top.empty()) {
    throw InputError(
        "Found no model that meets the options and that so few rows can judge. Keep fewer terms, "
        "or loosen the limits on size.");
  }
  const bool is_best_subset = options.method == "auto" || options.method == "exact";
  if (is_best_subset && !choice.proved) return {};
  auto replay = start_replay(design, plan, {std::move(basis), std::move(candidates)}, job);
  replay->procedure = describe_choice(options, choice.settings.criterion);
  const Ground& ground = replay->ground;
  if (choice.settings.limited) note_limit(*replay, options, job);
  const std::vector<int>& terms = ground.candidates.terms;
  const auto as_candidate = [&](int term) {
    return static_cast<int>(std::lower_bound(terms.begin(), terms.end(), term) - terms.begin());
  };
  GreedyRun run{options, choice.settings, {}, {}};
  for (const int term : choice.top[0].terms) run.model.push_back(as_candidate(term));
  for (const StepTaken& step : choice.steps) run.moves.push_back(as_candidate(step.move.term));
  const bool insists = options.method == "exact" || plan.route == "conditional";
  replay->selector = is_best_subset ? subset_selector(ground, run.settings, run.model,
                                                      insists ? infinity : automatic_budget)
                                    : greedy_selector(ground, std::move(run));
  return replay;
}

}  // namespace

std::unique_ptr<Replay> select_for_replay(const Design& design, const Plan& plan, Job& job) {
  if (plan.takes_steps) return replay_steps(design, plan, job);
  if (plan.selection.method == "lasso") return replay_lasso(design, plan, job);
  return replay_choice(design, plan, job);
}

}  // namespace varsieve::selective
