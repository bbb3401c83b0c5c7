#include <algorithm>
#include <cmath>

#include "base/constants.hpp"
#include "base/text.hpp"
#include "data/column_index.hpp"
#include "data/contrasts.hpp"
#include "data/frame.hpp"
#include "data/levels.hpp"
#include "logistic/outcomes.hpp"
#include "selection/procedure.hpp"

namespace varsieve {
namespace {

Column read_levels(const Dataset& data, const Column& column, const Variable& factor, Job& job) {
  Job quiet({.unicode = job.unicode()}, 1);  // Spellings are judged against the model, below.
  const Column given = as_factor(data, column, LevelCase::keep, quiet);
  const LevelMatcher matcher(factor.levels, job.unicode());
  std::vector<std::size_t> counts(given.levels.size());
  std::vector<double> code_of;
  code_of.reserve(counts.size());
  for (const std::string& level : given.levels) {
    code_of.push_back(matcher.find(level).value_or(factor.levels.size()));
  }
  std::vector<double> codes(given.rows, not_a_number);
  for (std::size_t row = 0; row < given.rows; ++row) {
    if (std::isnan(given[row])) continue;
    ++counts[static_cast<std::size_t>(given[row])];
    codes[row] = code_of[static_cast<std::size_t>(given[row])];
  }
  std::vector<std::string> unseen;
  std::vector<std::string> respelt;
  std::size_t unseen_rows = 0;
  for (std::size_t level = 0; level < counts.size(); ++level) {
    const auto code = static_cast<std::size_t>(code_of[level]);
    if (counts[level] > 0 && code == factor.levels.size()) {
      unseen.push_back(quote(given.levels[level]));
      unseen_rows += counts[level];
    } else if (counts[level] > 0 && factor.levels[code] != given.levels[level]) {
      respelt.push_back(concat(quote(given.levels[level]), " as ", quote(factor.levels[code])));
    }
  }
  if (!respelt.empty())
    job.note("respelt_levels",
             concat("In ", quote(factor.column), ", read ", in_words(respelt), "."));
  if (!unseen.empty()) {
    job.note(
        "unseen_levels",
        concat("The average level of ", quote(factor.column), " stands in for ", in_words(unseen),
               ", which the model has not seen, in ", count_of(unseen_rows, "row"), "."));
  }
  return Column::numbers(column.name, std::move(codes));
}

/// A value that is infinite, or has no logarithm, counts as missing.
Column read_numbers(const Dataset& data, const Column& column, const Variable& variable, Job& job) {
  const Column given = as_numbers(data, column, job);
  std::vector<double> values(given.rows);
  for (std::size_t row = 0; row < given.rows; ++row) {
    const double value = variable.log ? std::log(given[row]) : given[row];
    values[row] = !std::isfinite(value)       ? not_a_number
                  : variable.contrast.empty() ? value
                                              : apply_contrast(variable, value);
  }
  return Column::numbers(column.name, std::move(values));
}

void classify(const Model& model, Prediction& prediction) {
  prediction.log_odds = prediction.values;
  for (double& value : prediction.values) {
    prediction.classes.push_back(std::isnan(value) ? "" : model.classes[value > 0 ? 1 : 0]);
    value = probability_of(value);
  }
}

void undo_logarithms(const std::vector<Variable>& responses, Prediction& prediction, Job& job) {
  const std::size_t rows = prediction.values.size() / responses.size();
  std::vector<std::string> logged;
  for (std::size_t j = 0; j < responses.size(); ++j) {
    if (!responses[j].log) continue;
    if (logged.empty()) prediction.log_values = prediction.values;
    logged.push_back(quote(responses[j].label()));
    for (double& value : std::span(prediction.values).subspan(j * rows, rows))
      value = std::exp(value);
  }
  if (logged.empty()) return;
  job.note("log_response",
           concat("The model predicts ", in_words(logged),
                  ". Taken back to the response's units, a prediction is a median, not a mean."));
}

void note_gaps(const Frame& frame, std::span<const double> values, Job& job) {
  const auto lost =
      std::count_if(values.begin(), values.end(), [](double x) { return std::isnan(x); });
  if (lost == 0) return;
  const std::vector<Extent> extents = frame.rows.extents(frame.cells, 1);
  std::vector<std::string> parts;
  for (std::size_t v = 0; v < extents.size(); ++v) {
    const std::size_t gaps = values.size() - extents[v].count;
    if (gaps > 0) parts.push_back(concat(quote(frame.variables[v].label()), " in ", gaps));
  }
  job.note("missing_rows", concat("No prediction for ", count_of(lost, "row"),
                                  ". There is no usable value of ", in_words(parts), "."));
}

}  // namespace

std::vector<double> linear_predictor(const Model& model, const Frame& frame, Job& job) {
  const std::size_t rows = frame.rows.size();
  std::vector<double> values(rows, model.intercept);
  for (const FurtherResponse& other : model.further)
    values.insert(values.end(), rows, other.intercept);
  frame.rows.for_each_tile(1, 1, [&](const RowSet::Tile& tile) {
    job.check_interrupt();
    for (std::size_t t = 0, column = 0; t < model.terms.size(); ++t) {
      for (int j = 0; j < std::ssize(model.coefficients[t]); ++j, ++column) {
        const double* cells = frame.read(model.terms[t], j, tile.first, tile.count, tile.buffer[0]);
        for (std::size_t r = 0; r <= model.further.size(); ++r) {
          const double slope =
              r == 0 ? model.coefficients[t][j] : model.further[r - 1].coefficients[column];
          add_scaled(&values[r * rows + tile.first], std::isnan(slope) ? 0 : slope, cells,
                     tile.count);
        }
      }
    }
  });
  return values;
}

Frame read_frame(const std::vector<Variable>& variables, const Dataset& data, Job& job) {
  const ColumnIndex index(data, job);
  Frame frame{RowSet(static_cast<int>(data.rows())), variables, {}};
  for (const Variable& variable : variables) {
    const Column& column = data.columns[index.require(variable.column, "for the model to use")];
    frame.cells.push_back(
        (variable.is_factor() ? read_levels : read_numbers)(data, column, variable, job));
  }
  return frame;
}

Prediction predict(const Model& model, const Dataset& data, const Context& context) {
  Job job(context, 1);
  const Frame frame = read_frame(model.variables, data, job);
  Prediction prediction{linear_predictor(model, frame, job)};
  note_gaps(frame, std::span(prediction.values).first(data.rows()), job);
  if (model.is_logistic()) classify(model, prediction);
  undo_logarithms(model.responses(), prediction, job);
  if (!model.further.empty()) prediction.responses = model.responses();
  prediction.notes = job.notes();
  return prediction;
}

}  // namespace varsieve
