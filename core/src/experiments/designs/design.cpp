#include "varsieve/design.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/option_set.hpp"
#include "base/sequence.hpp"
#include "base/text.hpp"
#include "experiments/cells.hpp"
#include "experiments/designs/aliasing.hpp"
#include "experiments/designs/information.hpp"
#include "experiments/designs/request.hpp"

namespace varsieve {
namespace {

/// Adds some rows of `given` to the sheet, with all their columns, so that no result is lost.
void copy_runs(Table& sheet, const Dataset& given, std::span<const int> rows) {
  const std::size_t first = sheet.rows.size();
  sheet.rows.resize(first + rows.size(), List(sheet.columns.size()));
  for (const Column& column : given.columns) {
    const std::string name = unguarded(column.name);
    const std::size_t place =
        std::find(sheet.columns.begin(), sheet.columns.end(), name) - sheet.columns.begin();
    if (place == sheet.columns.size()) {
      sheet.columns.push_back(name);
      for (List& row : sheet.rows) row.emplace_back();
    }
    const List cells = cells_of(*column_named(given, name));
    for (std::size_t i = 0; i < rows.size(); ++i) sheet.rows[first + i][place] = cells[rows[i]];
  }
}

Table make_sheet(std::span<const Factor> factors, const DesignTables& tables,
                 const FoundDesign& found, int seed) {
  Table sheet{names_of(factors)};
  copy_runs(sheet, tables.existing, sequence(static_cast<int>(tables.existing.rows())));
  std::vector<int> order =
      Stream(Stream::Use::run_order, {std::uint64_t(seed)}).order(found.levels.rows());
  if (tables.candidates.rows() > 0) {
    for (int& run : order) run = found.candidates[run];
    copy_runs(sheet, tables.candidates, order);
    return sheet;
  }
  for (const int run : order) {
    List& row = sheet.rows.emplace_back(sheet.columns.size());
    for (int j = 0; j < found.levels.cols(); ++j) row[j] = factors[j].at(found.levels(run, j));
  }
  return sheet;
}

std::vector<std::string> name_generators(const Fraction& fraction,
                                         std::span<const std::string> factors) {
  std::vector<std::string> basic;
  std::vector<std::string> generators;
  for (std::size_t j = 0; j < factors.size(); ++j) {
    const unsigned bits = fraction.generators[j];
    if (std::has_single_bit(bits)) {
      basic.push_back(factors[j]);
      continue;
    }
    std::vector<std::string> word;
    for (unsigned bit = 0; bit < basic.size(); ++bit) {
      if ((bits >> bit & 1U) != 0) word.push_back(basic[bit]);
    }
    generators.push_back(concat(factors[j], " = ", join(word, ":")));
  }
  return generators;
}

void measure(ExperimentDesign& result, const EffectModel& model, const Matrix& levels,
             const FoundDesign& found) {
  const int parameters = model.parameters();
  Information information;
  const bool estimable =
      parameters <= levels.rows() &&
      information.reset(information_of(Matrix(parameters, parameters), model.columns(levels)), 0);
  for (int j = 1; estimable && j < parameters; ++j) {
    result.precision.push_back(
        {model.effects[j - 1].name(result.factors), std::sqrt(information.inverse()(j, j))});
  }
  result.d_efficiency = d_efficiency_of(model, levels);
  result.proved_best = found.score >= found.bound - log_det_tolerance;
  if (result.optimality == "es2") {
    result.log_det = estimable ? information.log_det() : -infinity;
    result.es2 = std::abs(found.score);
    result.bound = std::abs(found.bound);
    result.share_of_bound = result.proved_best ? 1 : result.bound / *result.es2;
  } else {
    result.log_det = found.score;
    result.bound = found.bound;
    result.share_of_bound =
        result.proved_best ? 1 : std::exp((found.score - found.bound) / parameters);
  }
}

void note_design(const ExperimentDesign& result, Job& job) {
  if (job.stop_reason() != Stop::finished)
    job.note("stopped", "The search was cut short, so this is only the best design so far.");
  if (result.precision.empty()) {
    job.note("supersaturated",
             "These runs cannot estimate all effects at once. They can find a few large ones; "
             "simulate shows how reliably.");
  } else if (std::ssize(result.runs.rows) == result.parameters) {
    job.note("saturated", "The full model leaves no degree of freedom to estimate the error.");
  }
}

}  // namespace

ExperimentDesign design(const DesignOptions& given, const DesignTables& tables,
                        const Context& context) {
  DesignOptions options = given;
  OptionSet(options).check(context.option_style);
  Job job(context, options.threads, options.time_limit);
  const std::vector<Factor> factors = factors_to_design(options, tables, job);
  const DesignRequest request = make_design_request(options, tables, factors, job);
  const FoundDesign found =
      options.optimality == "es2" ? find_balanced_design(request, job) : find_design(request, job);

  ExperimentDesign result{.runs = make_sheet(factors, tables, found, options.seed),
                          .new_runs = request.runs,
                          .factors = names_of(factors),
                          .parameters = request.model.parameters(),
                          .optimality = options.optimality,
                          .algorithm = found.algorithm,
                          .starts = found.starts,
                          .starts_at_best = found.starts_at_best};
  const Matrix levels = stack_runs(request.existing, found.levels);
  measure(result, request.model, levels, found);
  if (found.fraction) {
    result.resolution = found.fraction->resolution();
    result.generators = name_generators(*found.fraction, result.factors);
  }
  note_design(result, job);
  const EffectModel pairs = EffectModel::all_pairs(request.model.factors);
  const bool few_pairs = pairs.parameters() <= limits::parameters;
  if (!few_pairs) job.note("aliasing", "With so many factors, only the model's aliasing is shown.");
  result.aliasing = find_aliasing(few_pairs ? pairs : request.model, levels, result.factors);
  result.notes = job.notes();
  return result;
}

}  // namespace varsieve
