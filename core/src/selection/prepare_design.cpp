#include "selection/prepare_design.hpp"

#include <algorithm>
#include <cmath>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "methods/method.hpp"
#include "numeric/distributions.hpp"
#include "numeric/householder.hpp"
#include "selection/joint_selection.hpp"
#include "tuning/folds.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// For each term, the p-value of its F test alone, and then minus the statistic, for those that
/// underflow. For a binary response that is the order of the score test. Several responses count
/// alike, as though they were independent.
std::vector<std::pair<double, double>> marginal_weakness(const Design& design, Job& job) {
  constexpr int terms_per_task = 256;
  const int rows = design.depth();
  const int count = design.responses();
  Matrix responses(rows, count);
  design.fill(responses.columns(), sequence(count, design.columns()), 0, rows);
  normalize(responses.columns(), rows);
  std::vector<std::pair<double, double>> weakness(design.response(), {2, 0});
  parallel_for(
      (design.response() + terms_per_task - 1) / terms_per_task, job.threads(),
      [&](std::size_t task) {
        job.check_interrupt();
        Matrix columns;
        const int first = static_cast<int>(task) * terms_per_task;
        for (int term = first; term < std::min(first + terms_per_task, design.response()); ++term) {
          columns.reshape(rows, design.width(term));
          design.fill(columns.columns(), design.columns_of({&term, 1}), 0, rows);
          normalize(columns.columns(), rows);
          const int df = orthonormalize(columns.columns(), rows, 1e-10);
          const int residual_df = design.observations() - df - 1;
          if (df == 0 || residual_df <= 0) continue;
          double share = 0;
          for (int j = 0; j < df * count; ++j)
            share += std::pow(dot(columns.col(j % df), responses.col(j / df), rows), 2) / count;
          const double f = share / df / (std::max(1 - share, 0.0) / residual_df);
          // Tails are slow, and among terms of one column the statistic gives the same order.
          weakness[term] = {design.columns() == design.response()
                                ? 0
                                : f_upper_tail(f, 1.0 * df * count, 1.0 * residual_df * count),
                            -f};
        }
      });
  return weakness;
}

}  // namespace

void check_family(const Design& design, const Options& options, const Job& job) {
  if (!design.is_binomial()) {
    if (options.firth)
      throw InputError(
          concat(job.option("firth"), " is for a logistic model, whose response has two values."));
    return;
  }
  const auto refuse = [&](bool given, const std::string& option, std::string_view reason,
                          const std::string& instead) {
    if (!given) return;
    throw InputError(concat(option, " has no meaning for a logistic model: ", reason, ". Use ",
                            instead, ", or ", job.option("family", "gaussian"), " to fit ",
                            quote(design.frame().variables[0].column), " by least squares."));
  };
  const std::string method = job.option("method", options.method);
  const std::string lasso = job.option("method", "lasso");
  const std::string criterion = job.option("criterion", options.criterion);
  refuse(options.method == "dantzig", method, "it bounds least-squares residuals", lasso);
  const Method& chosen = method_named(options.method);
  refuse(chosen.trace != nullptr && !chosen.whole_terms, method, "the path is not piecewise linear",
         lasso);
  refuse(options.knots, job.option("knots"), "the path is not piecewise linear",
         "a grid of penalties");
  refuse(options.li_lin, "Li and Lin's procedure", "it needs an error variance",
         job.option("method", "scad") + " alone");
  refuse(options.criterion == "cp" || options.criterion == "adjr2" || options.criterion == "gcv" ||
             is_hgic(options.criterion),
         criterion, "it is built on a residual sum of squares", job.option("criterion", "aic"));
  if (options.criterion == "cv") require_both_classes_in_folds(design, job);
}

Subset prescreen(Design& design, const Options& options, Job& job) {
  const int terms = design.response();
  if (!options.prescreen || *options.prescreen >= terms) return sequence(terms);
  const auto weakness = marginal_weakness(design, job);
  std::vector<int> order = sequence(terms);
  std::erase_if(order, [&](int term) { return design.is_kept(term); });
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return weakness[a] < weakness[b]; });
  std::vector<bool> stays(terms, true);
  for (std::size_t rank = *options.prescreen; rank < order.size(); ++rank)
    stays[order[rank]] = false;
  std::vector<bool> is_parent(design.frame().variables.size());
  std::vector<int> staying;
  for (int t = terms - 1; t >= 0; --t) {  // Products come last.
    const Term& term = design.terms()[t];
    if (!stays[t] && (term.is_product() || !is_parent[term.first])) continue;
    staying.push_back(t);
    if (term.is_product() && options.heredity != "none")
      is_parent[term.first] = is_parent[term.second] = true;
  }
  std::reverse(staying.begin(), staying.end());
  design.retain(staying);
  job.note(
      "prescreen",
      concat("The pre-screen kept ", staying.size(), " of ", count_of(terms, "term"),
             ". Only EBIC and HGIC charge for that search. Other criteria, cross-validation too, "
             "flatter the model; assess does not."));
  return staying;
}

Design prepare_joint_design(const Dataset& data, const Options& options, Job& job) {
  Design design(data, options, job);
  check_family(design, options, job);
  prescreen(design, options, job);
  return design;
}

void require_one_response(const Options& options) {
  if (is_joint(options)) {
    throw InputError(concat("Only select and assess take ",
                            options.y.size() > 1 ? "several responses. Name one."
                                                 : criterion_label(options.criterion) + "."));
  }
}

Design prepare_design(const Dataset& data, const Options& options, Job& job) {
  require_one_response(options);
  return prepare_joint_design(data, options, job);
}

}  // namespace varsieve
