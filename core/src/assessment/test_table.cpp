#include "assessment/test_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "data/text_column.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

std::vector<double> read_outcomes(const Dataset& test, const Design& design, Job& job) {
  const Frame& known = design.frame();
  std::vector<Variable> responses(known.variables.begin(),
                                  known.variables.begin() + design.responses());
  responses[0].levels = known.classes;
  Job quiet({.unicode = job.unicode()}, 1);
  std::vector<double> values;
  for (const Column& cells : read_frame(responses, test, quiet).cells) {
    for (std::size_t row = 0; row < test.rows(); ++row) {
      values.push_back(cells[row]);
      if (!design.is_binomial() || !(cells[row] > 1)) continue;
      throw InputError(concat(test.locate(row, cells),
                              ": in the test table, the response is neither ",
                              quote(known.classes[0]), " nor ", quote(known.classes[1]), "."));
    }
  }
  return values;
}

std::vector<double> read_test_weights(const Dataset& test, const Options& options, Job& job) {
  std::vector<double> weights(test.rows(), 1);
  if (!options.weights) return weights;
  const std::optional<int> column = ColumnIndex(test, job).find(*options.weights);
  if (!column) {
    job.note("unweighted_test",
             "The test table has no column of weights, so its rows count alike.");
    return weights;
  }
  const Column cells = as_numbers(test, test.columns[*column], job);
  for (std::size_t row = 0; row < test.rows(); ++row) {
    weights[row] = cells[row];
    if (cells[row] < 0 || std::isinf(cells[row]))
      throw InputError(
          concat(test.locate(row, cells), ": a weight must be finite, and zero or more."));
  }
  return weights;
}

}  // namespace

TestRows predict_test_rows(const Dataset& test, const Design& design,
                           const std::vector<FittedModel>& fits, const Options& options, Job& job) {
  const std::size_t rows = test.rows();
  std::vector<double> outcomes = read_outcomes(test, design, job);
  std::vector<double> weights = read_test_weights(test, options, job);
  std::vector<std::vector<double>> predictions;
  predictions.reserve(fits.size());
  for (const FittedModel& fit : fits)
    predictions.push_back(
        linear_predictor(fit.model, read_frame(fit.model.variables, test, job), job));

  std::vector<bool> lost(rows);
  std::vector<std::vector<double>*> columns{&outcomes, &weights};
  for (std::vector<double>& own : predictions) columns.push_back(&own);
  for (const std::vector<double>* cells : columns) {
    for (std::size_t i = 0; i < cells->size(); ++i) {
      if (std::isnan((*cells)[i]) || weights[i % rows] == 0) lost[i % rows] = true;
    }
  }
  for (std::vector<double>* cells : columns)
    std::erase_if(*cells, [&](const double& cell) { return lost[(&cell - cells->data()) % rows]; });
  if (weights.empty())
    throw InputError("No row of the test table has all the values that are needed.");
  if (weights.size() < rows) {
    job.note("missing_test_rows",
             concat("Scored ", weights.size(), " of ", count_of(rows, "test row"),
                    ". The others lack a value that is needed, or a weight."));
  }
  return {{std::move(outcomes), std::move(weights), design.is_binomial()}, std::move(predictions)};
}

}  // namespace varsieve
