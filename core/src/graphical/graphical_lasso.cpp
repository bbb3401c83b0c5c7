#include "varsieve/graphical_lasso.hpp"

#include <algorithm>
#include <cmath>

#include "base/option_set.hpp"
#include "base/text.hpp"
#include "graphical/covariance.hpp"
#include "graphical/precision_fit.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

Covariance matrix_to_fit(const Dataset& table, const GraphicalOptions& options, Job& job) {
  if (options.matrix == "given") return read_covariance(table, "The matrix", job);
  Covariance matrix = covariance_of_rows(table, job);
  if (options.matrix == "correlation") matrix.deviations.assign(matrix.names.size(), 1);
  return matrix;
}

/// The least penalty that leaves no edge.
double largest_covariance(const Covariance& matrix) {
  double largest = 0;
  for (int j = 0; j < matrix.correlation.cols(); ++j) {
    for (int i = 0; i < j; ++i) {
      const double unit = matrix.deviations[i] * matrix.deviations[j];
      largest = std::max(largest, std::abs(matrix.correlation(i, j)) * unit);
    }
  }
  return largest * (1 + 16 * epsilon);  // So that rounding leaves none either.
}

/// Largest first, and distinct.
std::vector<double> penalties_to_fit(const Covariance& matrix, const GraphicalOptions& options) {
  std::vector<double> penalties = options.penalty;
  if (penalties.empty()) {
    const int count = options.grid_size.value_or(10);
    const double step = std::pow(options.grid_ratio.value_or(0.1), 1.0 / std::max(count - 1, 1));
    penalties.push_back(largest_covariance(matrix));
    while (std::ssize(penalties) < count) penalties.push_back(penalties.back() * step);
  }
  std::sort(penalties.begin(), penalties.end(), std::greater());
  penalties.erase(std::unique(penalties.begin(), penalties.end()), penalties.end());
  return penalties;
}

PrecisionFit read_start(const Dataset& table, const Covariance& matrix, Job& job) {
  if (table.columns.empty()) return {};
  const Covariance start = read_covariance(table, "The start", job);
  if (start.names.size() != matrix.names.size()) {
    throw InputError(concat("The start has ", count_of(start.names.size(), "variable"),
                            ", but the matrix has ", matrix.names.size(), "."));
  }
  std::optional<PrecisionFit> fit = start_from(start.correlation);
  if (!fit) throw InputError("The start must be positive definite, as a precision matrix is.");
  return std::move(*fit);
}

GraphEstimate describe_estimate(const PrecisionFit& fit, const Covariance& matrix, double penalty) {
  double loss = fit.loss;
  for (const double deviation : matrix.deviations) loss += 2 * std::log(deviation);
  SparseMatrix precision = in_own_units(fit.precision, matrix.deviations, matrix.names);
  const auto edges = static_cast<int>((precision.values.size() - matrix.names.size()) / 2);
  return {.penalty = penalty,
          .precision = std::move(precision),
          .objective = loss + fit.charge,
          .gap = fit.gap,
          .loss = loss,
          .edges = edges,
          .blocks = static_cast<int>(fit.blocks.size()),
          .sweeps = fit.sweeps,
          .converged = fit.converged};
}

[[noreturn]] void refuse_singular(double penalty, const Job& job) {
  const std::string consequence =
      penalty == 0 ? "it has no inverse"
                   : concat("a penalty of ", penalty, " is too small for the digits that it has");
  throw InputError(concat("The matrix is singular, so ", consequence, ". Give a larger ",
                          job.option("penalty"), "."));
}

void note_ending(const std::vector<GraphEstimate>& estimates, std::size_t wanted, Job& job) {
  const auto unfinished = std::find_if(estimates.begin(), estimates.end(),
                                       [](const GraphEstimate& one) { return !one.converged; });
  if (unfinished != estimates.end()) {
    job.note(
        "not_converged",
        concat("At the penalty ", unfinished->penalty, " the tolerance was not reached. The ",
               "objective is at most ", significant(unfinished->gap, 2), " above its minimum."));
  }
  const bool whole = estimates.size() == wanted && estimates.back().converged;
  if (whole || job.stop_reason() == Stop::finished) return;
  const bool interrupted = job.stop_reason() == Stop::interrupt;
  job.note(job.stop_code(),
           concat(interrupted ? "An interrupt" : "The time limit", " ended the work at penalty ",
                  estimates.size(), " of ", wanted, "."));
}

}  // namespace

GraphPath graphical_lasso(const Dataset& table, const GraphicalOptions& options,
                          const Context& context, const Dataset& start) {
  GraphicalOptions checked = options;
  OptionSet(checked).check(context.option_style);
  Job job(context, options.threads, options.time_limit);
  if (!options.penalty.empty() && (options.grid_size || options.grid_ratio)) {
    throw InputError(concat(job.option(options.grid_size ? "grid_size" : "grid_ratio"),
                            " shapes an automatic path, so it cannot go with ",
                            job.option("penalty"), "."));
  }
  Covariance matrix = matrix_to_fit(table, options, job);
  const std::vector<double> penalties = penalties_to_fit(matrix, options);
  PrecisionFit fit = read_start(start, matrix, job);
  GraphProblem problem{std::move(matrix.correlation), {}};

  GraphPath path;
  for (const double penalty : penalties) {
    problem.roots.clear();
    for (const double deviation : matrix.deviations)
      problem.roots.push_back(std::sqrt(penalty) / deviation);
    fit = penalty == 0 ? invert_correlation(problem.correlation, job)
                       : fit_precision(problem, {options.tolerance}, &fit, job);
    if (fit.loss == infinity && !job.should_stop()) refuse_singular(penalty, job);
    if (fit.loss < infinity) path.estimates.push_back(describe_estimate(fit, matrix, penalty));
    if (job.should_stop()) break;
    job.report([&] {
      const auto done = static_cast<double>(path.estimates.size());
      return Progress{done / static_cast<double>(penalties.size()), concat("penalty ", penalty)};
    });
  }
  if (path.estimates.empty()) job.give_up("a positive definite estimate was found");
  note_ending(path.estimates, penalties.size(), job);
  path.notes = job.notes();
  return path;
}

}  // namespace varsieve
