#include "contract/trials.hpp"

#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "support/files.hpp"

namespace varsieve::testing {
namespace {

/// Iterative fits stop at a relative gap near this, and each change starts them differently.
constexpr double tolerance = 1e-4;

Dataset with_response(const Dataset& data, const Vector& cells) {
  return with_column(data, *data.response, cells);
}

Dataset split_at_median(const Dataset& data) {
  Vector y = cells_of(column_of(data, *data.response));
  Vector known = y;
  std::erase_if(known, [](double value) { return std::isnan(value); });
  std::ranges::sort(known);
  for (double& value : y) {
    if (!std::isnan(value)) value = value < known[known.size() / 2] ? 0 : 1;
  }
  return with_response(data, y);
}

std::vector<Trial> all_trials() {
  const auto folder = project_path("tests/data/cases");
  std::vector<Trial> trials;
  for (const Value& test : load_json(folder / "cases.json")["cases"].items()) {
    Dataset data = load_table(folder / test["file"].text());
    data.response = test["response"].text();
    const bool is_binary = test["family"].text() == "binomial";
    const std::string name = test["name"].text();
    const std::string column = data.columns[data.columns.size() - 2].name;
    trials.push_back({name, false, data, column});
    trials.push_back({name, true, is_binary ? data : split_at_median(data), column});
  }
  return trials;
}

Trial with_rows_reversed(Trial trial) {
  for (Column& column : trial.data.columns) {
    column.cells += column.stride * static_cast<std::ptrdiff_t>(column.rows - 1);
    column.stride = -column.stride;
  }
  return trial;
}

Trial with_columns_reversed(Trial trial) {
  std::ranges::reverse(trial.data.columns);
  return trial;
}

/// Scales span twelve powers of ten, and every other one turns its column over.
Trial in_other_units(Trial trial) {
  const Vector scales{1024, -1e-6, 2.54, -1e6};
  for (std::size_t j = 0; j < trial.data.columns.size(); ++j) {
    Column& column = trial.data.columns[j];
    const bool is_class = trial.logistic && column.name == trial.data.response;
    if (column.kind != Column::Kind::numeric || is_class) continue;
    Vector cells = cells_of(column);
    for (double& cell : cells) cell = (cell + 32) * scales[j % scales.size()];
    column = Column::numbers(column.name, cells);
  }
  return trial;
}

/// The only grounds on which a verb may decline a table.
bool may_refuse(const Trial& trial, const Options& options, const std::string& message) {
  const auto says = [&](const char* words) { return message.find(words) != std::string::npos; };
  const bool is_too_wide = trial.table == "wide" && says("rows are too few");
  if (says("focus judges models against the one with every term")) {
    return is_too_wide || (trial.table == "perfect_fit" && says("fits exactly")) ||
           (trial.logistic && says("separates the classes"));
  }
  if (says("has no meaning for a logistic model"))
    return trial.logistic && (options.method == "lar" || options.method == "dantzig");
  return is_too_wide && options.method == "backward";
}

void expect_same(const char* change, const Answer& found, const Answer& expected, double within) {
  SCOPED_TRACE(change);
  const auto number = [](const Answer& answer, const std::string& name) {
    return answer.numbers.contains(name) ? answer.numbers.at(name) : 0;
  };
  for (const Answer* either : {&found, &expected}) {
    for (const auto& [name, _] : either->numbers) {
      ASSERT_THAT(number(found, name),
                  ::testing::NanSensitiveDoubleNear(number(expected, name), within))
          << name;
    }
  }
}

void check_changes(const Trial& trial, Options options, const Question& ask) {
  const Answer plain = ask(trial, options);
  if (!plain.deals_rows)
    expect_same("rows", ask(with_rows_reversed(trial), options), plain, tolerance);
  // In parts of the rows, models of a two-level design tie, as do those that separate the classes.
  const bool parts_tie = plain.deals_rows && (trial.logistic || trial.table == "tied_design");
  if (!plain.breaks_tie && !parts_tie)
    expect_same("columns", ask(with_columns_reversed(trial), options), plain, tolerance);
  // A single start may meet only one of two tied models, and rounding says which.
  if (trial.table != "tied_design" || !options.starts)
    expect_same("units", ask(in_other_units(trial), options), plain, tolerance);
  options.threads = 3;
  expect_same("threads", ask(trial, options), plain, 0);
}

}  // namespace

void hold_to_contract(const Names& methods, const Question& ask,
                      const std::function<Options(Options)>& adjust) {
  for (const Trial& trial : all_trials()) {
    for (const std::string& method : methods) {
      SCOPED_TRACE(trial.table + (trial.logistic ? ", logistic, " : ", linear, ") + method);
      const Options options = adjust(trial.options(method));
      try {
        check_changes(trial, options, ask);
      } catch (const InputError& error) {
        EXPECT_TRUE(may_refuse(trial, options, error.what())) << error.what();
      }
    }
  }
}

std::string original_of(const std::string& column) {
  return column == "a_copy" ? "a" : column;
}

}  // namespace varsieve::testing
