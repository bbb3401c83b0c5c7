#include "selection/prepare_design.hpp"

#include "base/text.hpp"
#include "methods/method.hpp"
#include "selection/joint_selection.hpp"
#include "tuning/folds.hpp"
#include "varsieve/error.hpp"

namespace varsieve {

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

void note_weight_scale(const Design& design, Job& job) {
  const double mean = design.total_weight() * design.weight_unit() / design.observations();
  if (!design.is_binomial() || (mean > 2.0 / 3 && mean < 1.5)) return;
  job.note("weight_scale",
           concat("The weights average ", significant(mean, 3),
                  ", and multiply the evidence as they do the deviance. Pass ",
                  job.option("frequency_weights"),
                  " if they count observations. Sampling weights should average 1."));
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
  Design design(data, options, job);
  check_family(design, options, job);
  return design;
}

}  // namespace varsieve
