#include "inference/error_scale.hpp"

#include <cmath>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "linear/linear_problem.hpp"
#include "selection/choice.hpp"
#include "selection/resolve_options.hpp"
#include "varsieve/error.hpp"

namespace varsieve::selective {
namespace {

Sigma from_full_model(const Basis& basis) {
  const Fit fit = LinearProblem(basis).fit(sequence(basis.terms()));
  const int df = basis.observations - fit.df;
  return {fit.loss > basis.exact_rss ? std::sqrt(fit.loss / df) : 0, "full_model", df};
}

/// The RSS of the penalised fit, over the rows less its nonzero coefficients.
Sigma from_lasso(const Design& design, const Plan& plan, Job& job) {
  Options lasso{.method = "lasso", .criterion = "cv"};
  lasso.top = limits::top;
  lasso.seed = plan.selection.seed;
  lasso.folds = std::min(lasso.folds, design.rows());
  constexpr int fewest_rows = 5;
  if (design.rows() >= fewest_rows) {
    const Choice choice = choose(design, resolve_options(lasso, "select", {}), job);
    if (job.should_stop()) job.give_up("sigma was estimated");
    for (const Proposal& model : choice.top) {
      // A fit that uses up most of the rows says little about the errors.
      const int df = design.observations() - model.fit.df;
      if (4 * df >= design.observations()) return {std::sqrt(model.fit.loss / df), "lasso"};
    }
  }
  throw InputError(concat(count_of(design.rows(), "row"),
                          " are too few to estimate sigma. Give it, as in ",
                          job.option("sigma", "2.5"), "."));
}

}  // namespace

Sigma find_sigma(const Design& design, const Basis* basis, const Plan& plan, Job& job) {
  if (plan.sigma) return {plan.sigma, "given"};
  if (!has_full_model(design)) return from_lasso(design, plan, job);
  if (basis != nullptr && basis->compressed) return from_full_model(*basis);
  return from_full_model(make_basis(design, Coverage::all_terms, job));
}

}  // namespace varsieve::selective
