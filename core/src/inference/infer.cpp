#include "varsieve/infer.hpp"

#include "base/text.hpp"
#include "inference/jackknife.hpp"
#include "inference/routes.hpp"
#include "selection/prepare_design.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

using selective::Plan;

/// Randomising uses every row, but is exact only if sigma is known.
Inference infer_by_dividing(const Design& design, const Plan& plan, Job& job) {
  const bool randomizes = plan.route == "randomize" ||
                          (plan.route == "auto" && plan.sigma && design.groups() == nullptr);
  return randomizes ? infer_by_randomizing(design, plan, job)
                    : infer_by_splitting(design, plan, job);
}

/// Sets the result's notes, leaving out those of a route that was given up.
Inference follow_route(const Design& design, const Plan& plan, Job& job) {
  std::vector<Note> notes = job.notes();
  if (plan.route == "auto" || plan.route == "conditional") {
    std::optional<std::string> obstacle = obstacle_to_conditioning(design, plan);
    if (!obstacle) {
      if (std::optional<Inference> inference = infer_conditionally(design, plan, job)) {
        inference->notes = job.notes();
        return *inference;
      }
      obstacle = "proving the best subset and finding its rivals is too much work";
    }
    const std::string reason =
        concat("The tests cannot condition on this selection, since ", *obstacle, ".");
    if (plan.route == "conditional") {
      throw InputError(concat(reason, " Use ", job.option("route", "split"), ", without ",
                              job.option("condition"), " or ", job.option("target"), "."));
    }
    notes.push_back({"route", reason});
  }
  const auto given_up = std::ssize(job.notes());
  Inference inference = infer_by_dividing(design, plan, job);
  notes.insert(notes.end(), job.notes().begin() + given_up, job.notes().end());
  notes.push_back(
      {"other_model",
       concat("The model was chosen on part of the information, so it depends on ",
              job.option("seed"),
              " and may differ from that of select. The tests belong to this model alone, and are "
              "void if seeds are tried until they please.")});
  constexpr int few_rows = 30;
  if (plan.route == "auto" && inference.exact && !plan.sigma && design.observations() < few_rows) {
    notes.push_back({"low_power", concat("With ", count_of(inference.selected_on, "row"),
                                         " to select on and ", inference.tested_on,
                                         " to test on, only very large effects can be found. "
                                         "If sigma is known, ",
                                         job.option("sigma"), " lets every row do both.")});
  }
  inference.notes = std::move(notes);
  return inference;
}

/// Notes each way in which the tests promise less than they might seem to.
void add_cautions(Inference& inference, const Design& design) {
  const auto note = [&](bool applies, const char* code, const char* message) {
    if (applies) inference.notes.push_back({code, message});
  };
  const bool from_lasso = inference.sigma.source == "lasso";
  note(from_lasso, "approximate",
       "The tests are approximate: with no full model to fit, sigma was estimated from a "
       "cross-validated lasso and then taken as known.");
  note(!from_lasso && inference.route == "randomize" && !inference.exact, "approximate",
       "The tests are approximate: the added noise was scaled by an estimate of sigma.");
  const bool jackknife = selective::needs_jackknife(design);
  note(design.is_binomial() && !jackknife, "approximate",
       "The tests are approximate: they rest on large samples, and on the selected model being "
       "right.");
  note(inference.sigma.source == "selected_model" && !inference.tests.empty(), "selected_sigma",
       "A real term that was not selected counts as noise, which makes the tests conservative.");
  note(design.groups() != nullptr, "approximate",
       "The tests are approximate: they allow for any dependence within a group, by leaving out "
       "each group in turn, and so need many groups.");
  note(jackknife && design.groups() == nullptr, "approximate",
       "The tests are approximate: they take the weights for sampling weights, and each row for "
       "one observation.");
  note(inference.has_knot_tests(), "lar_tests",
       "The spacing, modified spacing and covariance tests are one-sided, and are of each term as "
       "it entered. The spacing test is exact at the first step and nearly so after it, the "
       "modified one is conservative, and the covariance test is approximate.");
  note(inference.has_naive, "naive",
       "The naive p-values are invalid: they ignore the selection, and so overstate the evidence.");
}

}  // namespace

Inference infer(const Dataset& data, const InferenceOptions& options, const Context& context) {
  const Plan plan = selective::make_plan(options, context.option_style);
  Job job(context, plan.selection.threads, plan.selection.time_limit);
  const Design design(data, plan.selection, job);
  check_family(design, plan.selection, job);
  selective::check_logistic_plan(design, plan, job);
  Inference inference = follow_route(design, plan, job);
  inference.response = design.frame().variables[0].label();
  inference.family = design.is_binomial() ? "binomial" : "gaussian";
  if (design.is_binomial()) inference.event = design.frame().classes[1];
  inference.method = plan.selection.method;
  inference.level = plan.level;
  inference.has_naive = plan.naive;
  inference.rows_used = design.rows();
  if (inference.route != "split")
    inference.selected_on = inference.tested_on = design.observations();
  add_cautions(inference, design);
  return inference;
}

}  // namespace varsieve
