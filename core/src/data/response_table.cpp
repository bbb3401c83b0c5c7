#include "data/response_table.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "data/column_index.hpp"
#include "data/sample.hpp"
#include "data/text_column.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

std::string label_at(const Column& column, std::size_t row) {
  const bool is_text = column.kind != Column::Kind::numeric && !std::isnan(column[row]);
  return is_text ? column.levels[static_cast<std::size_t>(column[row])] : shortest(column[row]);
}

/// A column that both tables have shows whether their rows are in the same order.
void require_same_rows(const Dataset& table, const Column& ours, const Dataset& responses,
                       const Column& theirs) {
  for (std::size_t row = 0; row < ours.rows; ++row) {
    if (label_at(ours, row) == label_at(theirs, row)) continue;
    throw InputError(concat(responses.locate(row, theirs), " holds ", quote(label_at(theirs, row)),
                            ", but ", table.locate(row, ours), " holds ",
                            quote(label_at(ours, row)),
                            ". Rows are paired by position, so put both files in one order."));
  }
}

/// Whether both tables begin with the same labels of rows, whatever their order and headings.
bool share_labels(const Dataset& table, const Dataset& responses) {
  if (!has_row_labels(table) || !has_row_labels(responses)) return false;
  const auto labels = [](const Column& column) {
    std::set<std::string> all;
    for (std::size_t row = 0; row < column.rows; ++row) all.insert(label_at(column, row));
    return all;
  };
  return labels(table.columns[0]) == labels(responses.columns[0]);
}

/// The columns of a file without a header are x1, x2, ..., as the predictors' would be.
Dataset named_as_responses(Dataset responses) {
  for (std::size_t j = 0; j < responses.columns.size(); ++j) {
    if (responses.columns[j].name != concat("x", j + 1)) return responses;
  }
  for (Column& column : responses.columns) column.name[0] = 'y';
  return responses;
}

std::vector<int> response_columns(const Dataset& responses, const ColumnIndex& index,
                                  const Options& options) {
  std::vector<int> columns;
  for (const std::string& name : options.y)
    columns.push_back(index.require(name, concat("in ", printable(responses.source))));
  if (!columns.empty()) return columns;
  std::vector<bool> taken(responses.columns.size());
  taken[0] = has_row_labels(responses);
  std::vector<std::string> others = options.ignore;
  if (options.weights) others.push_back(*options.weights);
  for (const std::string& name : others) {
    if (const std::optional<int> column = index.find(name)) taken[*column] = true;
  }
  for (int j = 0; j < std::ssize(taken); ++j) {
    if (!taken[j]) columns.push_back(j);
  }
  if (columns.empty()) throw InputError(concat(printable(responses.source), " has no response."));
  return columns;
}

}  // namespace

bool has_row_labels(const Dataset& table) {
  if (table.columns.size() < 2) return false;
  const Column& first = table.columns[0];
  if (first.name.empty() || first.name.starts_with("Unnamed: 0")) return true;
  const auto is_number = [](const std::string& text) {
    return parse_numeral(trimmed(text)).has_value();
  };
  return first.kind != Column::Kind::numeric && first.levels.size() == first.rows &&
         std::none_of(first.levels.begin(), first.levels.end(), is_number);
}

std::vector<std::string> add_responses(Dataset& table, const Dataset& given, const Options& options,
                                       Job& job) {
  if (given.rows() != table.rows()) {
    throw InputError(concat(printable(table.source), " has ", count_of(table.rows(), "row"),
                            ", but ", printable(given.source), " has ", given.rows(),
                            ". Rows are paired by position, so the files must be equally long."));
  }
  const Dataset responses = named_as_responses(given);
  if (share_labels(table, responses))
    require_same_rows(table, table.columns[0], responses, responses.columns[0]);
  const ColumnIndex index(responses, job);
  const ColumnIndex predictors(table, job);
  const std::vector<int> chosen = response_columns(responses, index, options);
  std::vector<Column> added;
  std::vector<std::string> names;
  for (const int j : chosen) {
    const std::string& name = names.emplace_back(index.name(j));
    if (!predictors.find_all(name).empty()) {
      throw InputError(concat("Both files have a column ", quote(name), ". If it labels the rows, ",
                              "pass ", job.option("ignore", name), "; otherwise rename one."));
    }
    added.push_back(as_numbers(responses, responses.columns[j], job));
    added.back().name = name;
    require_finite(responses, added.back(), RowSet(static_cast<int>(responses.rows())));
  }
  for (int j = 0; j < std::ssize(responses.columns); ++j) {
    const Column& column = responses.columns[j];
    if (column.name.empty() || std::ranges::count(chosen, j) > 0) continue;
    const auto is_this = [&](const std::string& name) { return index.find(name) == j; };
    if (const std::vector<int> same = predictors.find_all(column.name); !same.empty()) {
      require_same_rows(table, table.columns[same[0]], responses, column);
    } else if (std::ranges::any_of(options.ignore, is_this) ||
               (options.weights && is_this(*options.weights))) {
      added.push_back(column);
    }
  }
  table.columns.insert(table.columns.end(), added.begin(), added.end());
  table.source = concat(table.source, " with ", responses.source);
  return names;
}

}  // namespace varsieve
