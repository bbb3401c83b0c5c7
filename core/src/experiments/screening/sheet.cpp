// The sheet that goes to the laboratory, and the checks on it when it comes back.

#include <algorithm>
#include <cmath>

#include "base/constants.hpp"
#include "base/sequence.hpp"
#include "base/text.hpp"
#include "data/text_column.hpp"
#include "experiments/cells.hpp"
#include "experiments/screening/protocol.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

const Column& column_of_results(const Dataset& results, const std::string& name) {
  if (const Column* column = column_named(results, name)) return *column;
  throw InputError(concat("The results have no column ", quote(name),
                          ". Fill in the sheet that was planned, and keep its columns."));
}

/// The planned run that each row of the results is, so that rows may be sorted.
std::vector<int> runs_of_rows(const Dataset& results, const Table& sheet, int stage) {
  const int runs = static_cast<int>(sheet.rows.size());
  if (results.rows() != sheet.rows.size()) {
    throw InputError(concat("The results have ", count_of(results.rows(), "row"), ", but stage ",
                            stage, " has ", runs, " runs. Give one row for each."));
  }
  const Column* numbers = column_named(results, sheet.columns[0]);
  if (numbers == nullptr) return sequence(runs);
  std::vector<int> order;
  for (const Value& cell : cells_of(*numbers)) {
    const double number =
        is_number(cell) ? cell.number() : parse_numeral(cell_text(cell)).value_or(0);
    const bool is_new = number >= 1 && number <= runs && number == std::trunc(number) &&
                        std::count(order.begin(), order.end(), number - 1) == 0;
    if (!is_new) {
      throw InputError(concat(results.locate(order.size(), *numbers), ": ", quote(cell_text(cell)),
                              " is out of place. The runs are 1 to ", runs, ", each once."));
    }
    order.push_back(static_cast<int>(number) - 1);
  }
  return order;
}

}  // namespace

std::vector<std::string> Protocol::names() const {
  if (stage == 1) return group_names;
  std::vector<std::string> names;
  names.reserve(varied.size());
  for (const int factor : varied) names.push_back(factors[factor].name);
  return names;
}

Table Protocol::sheet() const {
  Table sheet{names_of(factors)};
  sheet.columns.push_back(response);
  std::string number = "run";
  while (std::count(sheet.columns.begin(), sheet.columns.end(), number) > 0) number += "_";
  sheet.columns.insert(sheet.columns.begin(), number);
  const Matrix settings = stage == 1 ? grouping.factor_levels(levels) : levels;
  for (int run = 0; run < levels.rows(); ++run) {
    List& row = sheet.rows.emplace_back(List{run + 1});
    row.insert(row.end(), nominal.begin(), nominal.end());
    for (int j = 0; j < settings.cols(); ++j) {
      const int factor = stage == 1 ? j : varied[j];
      row[factor + 1] = factors[factor].at(settings(run, j));
    }
    row.emplace_back(not_a_number);
  }
  return sheet;
}

std::vector<double> Protocol::read_results(const Dataset& results, Job& job) const {
  const Table planned = sheet();
  const std::vector<int> runs = runs_of_rows(results, planned, stage);
  for (std::size_t j = 0; j < factors.size(); ++j) {
    const Column& column = column_of_results(results, factors[j].name);
    const List cells = cells_of(column);
    for (std::size_t row = 0; row < runs.size(); ++row) {
      const Value& setting = planned.rows[runs[row]][j + 1];
      if (factors[j].is_same(cells[row], setting)) continue;
      throw InputError(concat(results.locate(row, column), ": ", quote(cell_text(cells[row])),
                              " does not match the plan, in which run ", runs[row] + 1,
                              " of stage ", stage, " has ", quote(cell_text(setting)),
                              ". Correct the sheet, or analyse the runs as made with select."));
    }
  }
  const Column& written = column_of_results(results, response);
  const Column values = as_numbers(results, written, job);
  std::vector<double> outcomes(runs.size());
  for (std::size_t row = 0; row < runs.size(); ++row) {
    constexpr double largest = 1e150;  // Its square must be finite.
    outcomes[runs[row]] = values[row];
    if (std::abs(values[row]) < largest) continue;
    throw InputError(concat(results.locate(row, written), ": run ", runs[row] + 1, " of stage ",
                            stage, " has no usable result. Enter a number for every run."));
  }
  return outcomes;
}

}  // namespace varsieve
