#include "data/column_index.hpp"

#include <algorithm>
#include <limits>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "varsieve/error.hpp"
#include "varsieve/limits.hpp"

namespace varsieve {
namespace {

void check_shape(const Dataset& data) {
  if (data.columns.size() > limits::columns) {
    throw InputError(concat("The table has ", data.columns.size(), " columns; the limit is ",
                            limits::columns, "."));
  }
  if (data.rows() > limits::rows) {
    throw InputError(
        concat("The table has ", data.rows(), " rows; the limit is ", limits::rows, "."));
  }
  for (const Column& column : data.columns) {
    if (column.rows == data.rows()) continue;
    throw InputError(concat("Column ", quote(column.name), " has ", count_of(column.rows, "row"),
                            ", but ", quote(data.columns[0].name), " has ", data.rows(), "."));
  }
}

}  // namespace

ColumnIndex::ColumnIndex(const Dataset& data, const Job& job) : unicode_(job.unicode()) {
  check_shape(data);
  for (const Column& column : data.columns) {
    names_.push_back(column.name.empty() ? concat("column", names_.size() + 1) : column.name);
  }
  places_.reserve(names_.size());
  for (int j = 0; j < std::ssize(names_); ++j) places_.emplace(names_[j], j);
}

std::vector<int> ColumnIndex::find_all(std::string_view name) const {
  std::vector<int> found;
  for (auto [place, end] = places_.equal_range(name); place != end; ++place) {
    found.push_back(place->second);
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::optional<int> ColumnIndex::find(std::string_view name) const {
  std::vector<int> found = find_all(name);
  if (found.size() > 1) {
    throw InputError(concat("Columns ", found[0] + 1, " and ", found[1] + 1, " are both named ",
                            quote(name), ". Rename one of them."));
  }
  for (const auto* simplify : {&unicode_.compose, &unicode_.fold}) {
    if (!found.empty()) break;
    const std::string wanted = (*simplify)(trimmed(name));
    for (int j = 0; j < std::ssize(names_); ++j) {
      if ((*simplify)(trimmed(names_[j])) == wanted) found.push_back(j);
    }
  }
  if (found.size() > 1) {
    throw InputError(concat(quote(name), " could mean ", quote(names_[found[0]]), " or ",
                            quote(names_[found[1]]), ". Write the name exactly."));
  }
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

int ColumnIndex::require(std::string_view name, std::string_view purpose) const {
  if (const auto column = find(name)) return *column;
  const bool is_list = name.find(',') != std::string_view::npos &&
                       find(trimmed(name.substr(0, name.find(',')))).has_value();
  std::string hint =
      is_list ? " Give each name apart, not in one text with commas." : suggestion(name, names_);
  if (hint.empty() && !names_.empty()) {
    constexpr std::size_t shown = 12;
    std::vector<std::string> quoted(names_.size());
    std::transform(names_.begin(), names_.begin() + std::min(shown, names_.size()), quoted.begin(),
                   quote);
    hint = concat(" The columns are ", in_words(quoted, shown), ".");
  }
  throw InputError(concat("There is no column ", quote(name), " ", purpose, ".", hint));
}

}  // namespace varsieve
