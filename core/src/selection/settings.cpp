#include "selection/settings.hpp"

#include <algorithm>
#include <cmath>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "model/size_check.hpp"
#include "numeric/distributions.hpp"
#include "selection/noise_gain.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// With columns for this share of the rows, some model fits noise well, and BIC is too lenient.
constexpr double crowded_share = 0.5;
/// With this share, the RSS of the largest models falls faster than any criterion charges.
constexpr double saturated_share = 0.75;

double error_variance(const Shape& shape, const Options& options, const Job& job) {
  if (options.sigma) return *options.sigma * *options.sigma;
  // Twins and dependent columns aside, more columns than rows leave nothing to estimate it from.
  const Fit full =
      shape.columns < 2 * shape.rows ? shape.fit(sequence(shape.terms)) : Fit{0, shape.rows};
  if (full.df < shape.rows) return full.loss / (shape.rows - full.df);
  throw InputError(concat("Cp takes the error variance from the model with every term, and ",
                          shape.rows, " rows are too few to fit it. Give it, as in ",
                          job.option("sigma", "2.5"), ", or use ", job.option("criterion", "ebic"),
                          "."));
}

/// Noise may separate the classes once the separations that its models can make, on the log scale,
/// are this share of all the ways to place the events. At the limit on size they are the second.
constexpr double separable_share = 0.8;
constexpr double allowed_separable_share = 0.6;

double placings_of(const Shape& shape) {
  return log_choose(shape.rows, shape.events);
}

/// The most terms whose separations stay within `nats`. A model with k columns can split n rows in
/// about C(n, k) ways (Cover, 1965).
int most_terms_within(const Shape& shape, double nats) {
  const double width = static_cast<double>(shape.columns) / std::max(shape.terms, 1);
  for (int size = 1; size <= shape.terms; ++size) {
    const int columns = std::min(static_cast<int>(size * width), shape.rows / 2);
    if (log_choose(shape.terms + shape.screened, size) + log_choose(shape.rows, columns) > nats)
      return size - 1;
  }
  return shape.terms;
}

/// The best s of p noise terms explain about 2 s log(p) of the n units of variance.
double terms_to_explain_noise(const Shape& shape) {
  return shape.rows / (2 * std::log(std::max(shape.terms + shape.screened, 2)));
}

bool needs_limit(const Shape& shape, const Options& options) {
  // These procedures have rules of their own against saturation.
  const bool on_path = method_named(options.method).trace != nullptr;
  const bool has_own_rule = !options.alpha_in.empty() ||
                            (options.method == "dantzig" && options.criterion == "maic") ||
                            (on_path && (options.criterion == "cv" || options.preset != "none"));
  if (options.max_size || has_own_rule) return false;
  if (shape.events > 0 && options.criterion == "auto" &&
      most_terms_within(shape, separable_share * placings_of(shape)) < shape.terms)
    return true;
  return options.criterion == "auto" ? shape.columns + shape.screened > saturated_share * shape.rows
                                     : shape.columns > shape.rows - 2;
}

void set_sizes(const Shape& shape, Constraints& constraints, const Options& options, bool limited,
               const Job& job) {
  const int kept = static_cast<int>(constraints.kept.size());
  // Cross-validation can judge a penalised fit that leaves no residual degree of freedom.
  const bool any_size = options.criterion == "cv" && options.coefficients == "penalized";
  const int possible = any_size ? shape.terms : std::min(shape.terms, shape.rows - 2);
  constraints.min_size = options.min_size;
  constraints.max_size = std::min(options.max_size.value_or(possible), possible);
  if (limited) {
    const double spare = shape.events > 0 ? most_terms_unseparated(shape, placings_of(shape))
                                          : terms_to_explain_noise(shape);
    const int limit = std::max(kept + std::max(static_cast<int>(spare), 2), options.min_size);
    constraints.max_size = std::min(constraints.max_size, limit);
  }
  check_sizes(options, kept, {shape.terms, shape.rows, possible}, job);
}

std::string automatic_criterion(const Shape& shape, const CriterionInputs& inputs,
                                const Subset& kept, Job& job) {
  const int columns = shape.columns + shape.screened;
  if (columns < crowded_share * shape.rows) return "bic";
  // Noise wins with one or two terms if at all, and beyond those Bonferroni's bound is loose.
  const std::vector<double> surcharges =
      small_sample_surcharges(shape, inputs, kept, static_cast<int>(kept.size()) + 2);
  const bool corrected = std::ranges::max(surcharges) > 0;
  job.note("criterion", concat("With ", count_of(columns, "column"), " for ", shape.rows,
                               " rows, BIC would select noise, so models are ranked by EBIC",
                               corrected ? "c: EBIC with a correction for small samples." : "."));
  return corrected ? "ebicc" : "ebic";
}

}  // namespace

int most_terms_unseparated(const Shape& shape, double placings) {
  return most_terms_within(shape, allowed_separable_share * placings);
}

Settings choose_settings(const Shape& shape, Constraints& constraints, const Options& options,
                         Job& job) {
  const int rows = shape.rows;
  Settings settings{options.criterion, {}, needs_limit(shape, options)};
  set_sizes(shape, constraints, options, settings.limited, job);
  CriterionInputs& inputs = settings.inputs;
  inputs.rows = rows;
  inputs.candidates = shape.terms;
  inputs.screened = shape.screened;
  inputs.max_df = rows - 1;
  if (settings.limited) {  // A few large factors can saturate a model too.
    const int needed = shape.fit(constraints.kept).df + constraints.max_size;
    inputs.max_df = std::min(rows - 1, std::max(static_cast<int>(saturated_share * rows), needed));
  }
  inputs.null_loss = shape.fit({}).loss;
  inputs.empty_last = options.empty_model == "last";
  inputs.deviance = shape.events > 0;
  inputs.gamma = options.ebic_gamma;
  if (options.criterion == "auto")
    settings.criterion = automatic_criterion(shape, inputs, constraints.kept, job);
  if (settings.criterion == "ebicc")
    inputs.surcharges = small_sample_surcharges(shape, inputs, constraints.kept, inputs.max_df);
  if (settings.criterion == "cp") inputs.variance = error_variance(shape, options, job);
  inputs.penalty = options.penalty.value_or(default_gic_charge(rows, shape.terms));
  if (settings.criterion == "gic" && !options.penalty) {
    job.note("criterion", concat("GIC charges ", inputs.penalty, " for each coefficient; ",
                                 job.option("penalty"), " sets another charge."));
  }
  return settings;
}

}  // namespace varsieve
