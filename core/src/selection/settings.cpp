#include "selection/settings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/option_set.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// With columns for this share of the rows, some model fits noise well, and BIC is too lenient.
constexpr double crowded_share = 0.5;
/// With this share, the RSS of the largest models falls faster than any criterion charges.
constexpr double saturated_share = 0.75;

double error_variance(const Problem& problem, const Options& options, const Job& job) {
  if (options.sigma) return *options.sigma * *options.sigma;
  Subset all(problem.terms());
  std::iota(all.begin(), all.end(), 0);
  const Fit full = problem.fit(all);
  if (full.df < problem.rows()) return full.loss / (problem.rows() - full.df);
  throw InputError(concat("Cp takes the error variance from the model with every term, and ",
                          problem.rows(), " rows are too few to fit it. Give it, as in ",
                          job.option("sigma", "2.5"), ", or use ", job.option("criterion", "ebic"),
                          "."));
}

bool needs_limit(const Problem& problem, const Options& options) {
  if (options.max_size || !options.alpha_in.empty()) return false;
  const int columns = problem.columns();
  return options.criterion == "auto" ? columns > saturated_share * problem.rows()
                                     : columns > problem.rows() - 2;
}

void set_sizes(const Problem& problem, Constraints& constraints, const Options& options,
               bool limited, const Job& job) {
  const int kept = static_cast<int>(constraints.kept.size());
  const int possible = std::min(problem.terms(), problem.rows() - 2);
  constraints.min_size = options.min_size;
  constraints.max_size = std::min(options.max_size.value_or(possible), possible);
  if (limited) {
    // The best s of p noise terms explain about 2 s log(p) of the n units of variance.
    const double spare = problem.rows() / (2 * std::log(std::max(problem.terms(), 2)));
    const int limit = std::max(kept + std::max(static_cast<int>(spare), 2), options.min_size);
    constraints.max_size = std::min(constraints.max_size, limit);
  }
  if (options.max_size && kept > *options.max_size) {
    throw InputError(concat(count_of(kept, "term"), " must be kept, which ",
                            job.option("max_size", concat(*options.max_size)), " does not allow."));
  }
  if (std::max(kept, options.min_size) > possible) {
    throw InputError(concat("A model needs ", count_of(std::max(kept, options.min_size), "term"),
                            " to meet the options, but ", count_of(problem.terms(), "candidate"),
                            " and ", problem.rows(), " rows allow at most ", possible, "."));
  }
}

}  // namespace

void check_options(const Options& options, const Context& context) {
  Options copy = options;
  OptionSet(copy).check(context.option_style);
  const auto spell = [&](std::string_view name, std::string_view value = {}) {
    return spell_option(context.option_style, name, value);
  };
  const auto require = [&](bool met, std::string_view option, const std::string& needs) {
    if (!met) throw InputError(concat(spell(option), " needs ", needs, "."));
  };
  const Method& method = method_named(options.method);
  const std::string stepwise = " or " + spell("method", "stepwise");
  require(options.alpha_in.empty() || method.tests_in, "alpha_in",
          spell("method", "forward") + stepwise);
  require(options.alpha_out.empty() || method.tests_out, "alpha_out",
          spell("method", "backward") + stepwise);
  require(!options.frequency_weights || options.weights, "frequency_weights", spell("weights"));
  require(!options.penalty || options.criterion == "gic", "penalty", spell("criterion", "gic"));
  require(!options.sigma || options.criterion == "cp", "sigma", spell("criterion", "cp"));
  require(!options.sigma || std::isnormal(*options.sigma * *options.sigma), "sigma",
          "a value above 0");
  require(options.min_size <= options.max_size.value_or(options.min_size), "min_size",
          "a value no larger than " + spell("max_size"));
}

Settings choose_settings(const Problem& problem, Constraints& constraints, const Options& options,
                         Job& job) {
  const int rows = problem.rows();
  Settings settings{options.criterion, {}, needs_limit(problem, options)};
  set_sizes(problem, constraints, options, settings.limited, job);
  if (options.criterion == "auto") {
    const int columns = problem.columns();
    settings.criterion = columns < crowded_share * rows ? "bic" : "ebic";
    if (settings.criterion == "ebic") {
      job.note("criterion", concat("With ", count_of(columns, "column"), " for ", rows,
                                   " rows, BIC would select noise, so models are ranked by EBIC."));
    }
  }
  CriterionInputs& inputs = settings.inputs;
  inputs.rows = rows;
  inputs.candidates = problem.terms();
  inputs.max_df = rows - 1;
  if (settings.limited) {  // A few large factors can saturate a model too.
    const int needed = problem.fit(constraints.kept).df + constraints.max_size;
    inputs.max_df = std::min(rows - 1, std::max(static_cast<int>(saturated_share * rows), needed));
  }
  inputs.null_loss = problem.fit({}).loss;
  inputs.gamma = options.ebic_gamma;
  if (settings.criterion == "cp") inputs.variance = error_variance(problem, options, job);
  inputs.penalty = options.penalty.value_or(
      std::max(2.0, std::log(std::log(rows)) * std::log(std::max(problem.terms(), 1))));
  if (settings.criterion == "gic" && !options.penalty) {
    job.note("criterion", concat("GIC charges ", inputs.penalty, " for each coefficient; ",
                                 job.option("penalty"), " sets another charge."));
  }
  return settings;
}

}  // namespace varsieve
