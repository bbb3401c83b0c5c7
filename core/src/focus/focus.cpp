#include "varsieve/focus.hpp"

#include <cmath>

#include "base/option_set.hpp"
#include "base/sequence.hpp"
#include "base/text.hpp"
#include "focus/averaging.hpp"
#include "focus/enumeration.hpp"
#include "focus/focus_landscape.hpp"
#include "methods/stochastic/campaign.hpp"
#include "numeric/distributions.hpp"
#include "selection/candidates.hpp"
#include "selection/prepare_design.hpp"
#include "selection/resolve_options.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace fic {
namespace {

constexpr int most_terms_by_default = 25;
/// In units of about a nanosecond.
constexpr double focus_budget = 5e8;

/// Removes the terms that are constant or repeat another.
Constraints settle_terms(Design& design, const Options& options, Job& job) {
  Basis basis = make_basis(design, Coverage::all_terms, job);
  Candidates candidates = choose_candidates(design, basis, options, job);
  design.retain(candidates.terms);
  candidates.constraints.min_size = options.min_size;
  candidates.constraints.max_size =
      std::min(options.max_size.value_or(design.response()), design.response());
  return candidates.constraints;
}

Ranking search(const Scorer& scorer, const Options& options, Job& job) {
  const auto rank = [&](const Omission& omission) { return scorer.rank(omission); };
  if (options.method == "exact") {
    if (scorer.optional().size() <= most_enumerated_terms)
      return rank_every_model(scorer, options.top, rank, job);
    throw InputError(concat(scorer.optional().size(),
                            " optional terms are too many to score every model; the limit is ",
                            most_enumerated_terms, ". Use ", job.option("method", "tabu"), "."));
  }
  note_obstacle(options, scorer.constraints(), scorer.terms(), job);
  // All models without a focus coefficient score alike, so a search from the smallest would see no
  // way off that plain. It starts from the largest, and the smallest is offered at the end.
  Random random(options.seed);
  const Campaign campaign{options,
                          scorer.constraints(),
                          [&] { return std::make_unique<FocusLandscape>(scorer, rank); },
                          true,
                          repaired(sequence(scorer.terms()), scorer.constraints(), random),
                          focus_budget,
                          focus_budget / 2};
  const Campaign::Outcome outcome = campaign.run(job);
  Ranking ranking{Hall(options.top), outcome.log.models_scored};
  for (const Scored& model : outcome.hall.models())
    ranking.best.offer({rank(scorer.omission_of(model.terms)), model.terms});
  if (const Subset& smallest = scorer.constraints().kept; scorer.constraints().allows(smallest))
    ranking.best.offer({rank(scorer.omission_of(smallest)), smallest});
  return ranking;
}

FocusedModel describe(const Setting& setting, const Subset& terms) {
  const Scorer& scorer = setting.scorer;
  const Omission omission = scorer.omission_of(terms);
  const double squared_bias = std::max(scorer.squared_bias(omission), 0.0);
  const double variance = scorer.variance(omission);
  FocusedModel model{
      .estimate = setting.estimate(terms),
      .bias = (omission.shifts.back() < 0 && squared_bias > 0 ? -1 : 1) * std::sqrt(squared_bias),
      .se = std::sqrt(variance),
      .rmse = std::sqrt(squared_bias + variance),
      .mse = scorer.squared_bias(omission) + variance,
      .fic = setting.design.observations() * scorer.fic(omission)};
  for (const int term : terms) model.terms.push_back(setting.design.terms()[term].name);
  return model;
}

FullEstimate describe_full(const Setting& setting, double level) {
  const Scorer& scorer = setting.scorer;
  FullEstimate full{setting.target.value(setting.full.coefficients),
                    std::sqrt(scorer.variance_of_mean())};
  full.rmse = std::sqrt(scorer.variance(scorer.tableau().omission));
  double centre = full.estimate;
  double reach = t_quantile((1 + level) / 2, setting.full.residual_df) * full.se;
  const bool on_log_odds = setting.target.is_probability;  // So that the ends are probabilities.
  if (on_log_odds) {
    reach /= centre * (1 - centre);
    centre = log_odds_of(centre);
  }
  full.lower = on_log_odds ? probability_of(centre - reach) : centre - reach;
  full.upper = on_log_odds ? probability_of(centre + reach) : centre + reach;
  return full;
}

}  // namespace
}  // namespace fic

Focus focus(const Dataset& data, const FocusOptions& given, const Context& context,
            const Dataset& rows) {
  using namespace fic;
  FocusOptions options = given;
  OptionSet(options).check(context.option_style);
  check_target(options, !rows.columns.empty(), context.option_style);
  Options& selection = options.selection;
  selection = resolve_options(selection, "select", context.option_style);
  Job job(context, selection.threads, selection.time_limit);
  Design design(data, selection, job);
  note_weight_scale(design, job);
  if (design.responses() > 1)
    throw InputError("focus takes one response. Run it for each in turn.");
  require_room_for_full_model(design, job);
  const Constraints constraints = settle_terms(design, selection, job);
  const Target target = make_target(design, options, rows, job);
  const Refit refit(design, sequence(design.response()), {}, job);
  const FullModel full = fit_full_model(design, refit, job);
  const Scorer scorer(design, full, target.gradients(full.coefficients), constraints,
                      options.mse == "truncated");
  const Setting setting{design, refit, full, target, scorer};

  const bool is_small = scorer.optional().size() <= most_terms_by_default;
  if (selection.method == "auto") selection.method = is_small ? "exact" : "tabu";
  const Ranking ranking = search(scorer, selection, job);
  if (ranking.best.models().empty()) {
    if (job.should_stop()) job.give_up("any model was found");
    throw InputError("No model meets the options. Keep fewer terms, or loosen the limits on size.");
  }
  Focus out{design.frame().variables[0].label(),
            design.frame().classes,
            target.description,
            selection.method,
            options.mse,
            options.level};
  for (const Scored& model : ranking.best.models())
    out.top.push_back(describe(setting, model.terms));
  out.full = describe_full(setting, options.level);
  const bool cut_short = job.stop_reason() != Stop::finished;
  out.proved_best = selection.method == "exact" && !cut_short;
  if (cut_short) {
    job.note(job.stop_code(), "The search was cut short. This is the best model found by then.");
  } else if (options.averaging != "none") {
    out.average = average_models(setting, options, is_small || out.proved_best,
                                 ranking.best.models().begin()->terms, job);
  }
  out.models_scored = ranking.scored;
  out.candidates = design.response();
  out.rows_used = design.rows();
  out.notes = job.notes();
  return out;
}

}  // namespace varsieve
