#include "tuning/path_request.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "logistic/logistic_predictors.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

double checked_factor(std::optional<double> factor, std::string_view given) {
  if (factor && *factor >= 0) return *factor;
  throw InputError(
      concat("A penalty factor must be a number of 0 or more, not ", quote(given), "."));
}

void set_named_factor(const Design& design, const std::string& entry,
                      std::vector<double>& factors) {
  const std::size_t equals = entry.rfind('=');
  if (equals == std::string::npos)
    throw InputError(concat("Write the penalty factor ", quote(entry), " as NAME=X."));
  const std::string name = entry.substr(0, equals);
  const double factor =
      checked_factor(parse_numeral(entry.substr(equals + 1)), entry.substr(equals + 1));
  std::vector<std::string> names;
  for (const Term& term : design.terms()) names.push_back(term.name);
  const auto term = std::find(names.begin(), names.end(), name) - names.begin();
  if (term < std::ssize(names)) {
    factors[term] = factor;
  } else if (std::none_of(design.offered().begin(), design.offered().end(),
                          [&](const auto& one) { return one.first == name; })) {
    throw InputError(concat("There is no term ", quote(name), " to give a penalty factor.",
                            suggestion(name, names)));
  }
}

double default_ratio(const Design& design, const Options& options) {
  if (options.method == "dantzig") return 0;
  if (design.observations() > design.columns()) return 1e-3;
  return options.method == "scad" || options.method == "mcp" ? 0.05 : 0.01;
}

}  // namespace

std::vector<double> penalty_factors(const Design& design, const Options& options, const Job& job) {
  std::vector<double> factors(design.terms().size(), 1.0);
  const std::vector<double>& given = options.penalty_factors;
  if (!given.empty() && given.size() != design.offered().size()) {
    throw InputError(concat(job.option("penalty_factors"), " has ", count_of(given.size(), "value"),
                            ", but the table has ", count_of(design.offered().size(), "predictor"),
                            "."));
  }
  for (std::size_t i = 0; i < given.size(); ++i) {
    const double factor = checked_factor(given[i], shortest(given[i]));
    if (const int term = design.offered()[i].second; term >= 0) factors[term] = factor;
  }
  for (const std::string& entry : options.penalty_factor) set_named_factor(design, entry, factors);
  for (int term = 0; term < std::ssize(factors); ++term) {
    if (design.is_kept(term)) factors[term] = 0;
  }
  return factors;
}

std::unique_ptr<Predictors> predictors_for(const Design& design, const Blocks& blocks, Job& job) {
  if (!design.is_binomial()) return make_predictors(design, blocks, job);
  return std::make_unique<LogisticPredictors>(design, make_row_predictors(design, blocks, job));
}

PathRequest make_request(const Design& design, const Predictors& predictors,
                         std::span<const double> factors, const Options& options) {
  const Blocks& blocks = predictors.blocks();
  const Standardization& scales = predictors.standardization();
  PathRequest request{.options = options, .grid = options.lambdas, .most_blocks = blocks.count()};
  for (int block = 0; block < blocks.count(); ++block) {
    const int first = blocks.first(block);
    const int rank = scales.rank(block);
    const bool own_units = !options.standardize && blocks.width(block) == 1 && rank == 1;
    request.units.push_back(own_units ? scales.deviation(first) : 1);
    request.weights.push_back(rank == 0 ? infinity
                                        : factors[design.term_at(first)] * std::sqrt(rank) /
                                              request.units.back());
  }
  for (const double delta : options.deltas) request.grid.push_back(delta / design.observations());
  std::sort(request.grid.begin(), request.grid.end(), std::greater());
  request.grid.erase(std::unique(request.grid.begin(), request.grid.end()), request.grid.end());
  request.grid_size = options.grid_size.value_or(0);
  request.grid_ratio = options.grid_ratio.value_or(default_ratio(design, options));
  return request;
}

std::vector<int> terms_of(const Design& design, std::span<const int> columns) {
  std::vector<int> terms;
  for (const int column : columns) {
    if (terms.empty() || terms.back() != design.term_at(column))
      terms.push_back(design.term_at(column));
  }
  return terms;
}

bool note_convergence(const Path& path, Job& job) {
  const std::string end =
      concat("The path ends early, after ", count_of(path.points.size(), "point"), ": ");
  if (path.stop == Stop::time_limit) job.note("time_limit", end + "the time limit passed.");
  if (path.stop == Stop::interrupt) job.note("interrupted", end + "it was interrupted.");
  if (path.stop == Stop::work_limit) {
    job.note("stopped_short",
             concat(end, "it would need over ", limits::path_columns,
                    " columns at once, or columns are too nearly dependent to go on."));
  }
  if (path.saturated)
    job.note("saturated", end + "the fit separates the classes, and next to no deviance is left.");
  std::size_t loose = 0;
  double worst = 0;
  for (const PathPoint& point : path.points) {
    loose += point.gap > path.promised_gap ? 1 : 0;
    worst = std::max(worst, point.gap);
  }
  if (loose > 0) {
    job.note("not_converged",
             concat("At ", count_of(loose, "point"),
                    " the solver stopped short of the optimum, by a gap of up to ",
                    significant(worst, 2), ". Some columns may be nearly dependent."));
  }
  return path.stop == Stop::finished && loose == 0;
}

}  // namespace varsieve
