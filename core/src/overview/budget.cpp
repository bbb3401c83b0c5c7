#include "overview/budget.hpp"

#include <algorithm>
#include <numbers>

#include "assessment/resampling.hpp"
#include "assessment/training_rows.hpp"
#include "methods/method.hpp"

namespace varsieve {
namespace {

// Work is in units of about a nanosecond.
constexpr double report_budget = 5e8;
/// Some estimate of the error is due whatever it costs, but past this it is from one split.
constexpr double most_for_folds = 3e10;

double work_of_one_fit(const Design& design, const Selection& selection, const Options& options,
                       double search_work) {
  const double rows = design.rows();
  const double columns = design.columns() + design.responses();
  const bool on_path = method_named(options.method).trace != nullptr;
  const double size = static_cast<double>(selection.coefficients.size());
  double per_cell = 4 + std::min(columns / 16, 30.0);
  if (design.is_binomial())
    per_cell = on_path ? 300 : 100 + 20 * size + std::min(5 * columns, 200.0);
  double work = 5e4 + search_work + per_cell * rows * columns + (on_path ? 1e6 : 0);
  if (selection.joint)
    work += selection.joint->models_judged * design.responses() *
            (300 + design.responses() * (rows / 4 + 100));
  if (options.criterion == "cv") work *= options.folds + 1;
  return work * (1 + options.permutations.value_or(0) / 8.0);
}

}  // namespace

Resamples plan_resamples(const Design& design, const Selection& selection,
                         const ReportOptions& options) {
  constexpr int fewest_redraws = 25;
  const bool is_automatic = options.selection.method == "auto";
  // Resamples need not repeat a proof that is long, or that failed: the search has the model early.
  const double search_work =
      is_automatic ? std::min(selection.search.work, options.effort * report_budget / 10)
                   : selection.search.work;
  const double work = work_of_one_fit(design, selection, options.selection, search_work);
  const double fits = options.effort * report_budget / work;
  const int units = Units(design).count();
  Resamples plan{"cv"};
  if (options.folds || options.repeats) {
    plan = {"cv", options.folds.value_or(plan.folds), options.repeats.value_or(1)};
  } else if (units < 2 * plan.folds) {
    plan = {"loo", units};
  } else if (5 * work > options.effort * most_for_folds) {
    plan = {"holdout", 1};
  } else if (fits < plan.folds && !TrainingRows::suit_moments(design, options.selection)) {
    plan.folds = 5;
  } else {
    plan.repeats = static_cast<int>(std::clamp(fits / (4 * plan.folds), 1.0, 5.0));
  }
  const double left = std::min(fits - 1.0 * plan.folds * plan.repeats, 200.0);
  plan.redraws =
      left < fewest_redraws ? 0 : static_cast<int>(left) / fewest_redraws * fewest_redraws;
  if (bootstrap_overfits(design)) plan.left_out = 1 / std::numbers::e;  // As many as it would lack.
  plan.proof_work = options.selection.proof_work;
  if (is_automatic)
    plan.proof_work = std::min(
        plan.proof_work, std::max(2 * search_work, options.effort * report_budget / 250) / 1e9);
  return plan;
}

}  // namespace varsieve
