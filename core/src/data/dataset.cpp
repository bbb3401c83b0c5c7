#include "varsieve/dataset.hpp"

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {

Column Column::view(std::string name, std::span<const double> values) {
  return {.name = std::move(name), .cells = values.data(), .rows = values.size()};
}

Column Column::numbers(std::string name, std::vector<double> values) {
  auto owned = std::make_shared<const std::vector<double>>(std::move(values));
  Column column = view(std::move(name), *owned);
  column.owner = std::move(owned);
  return column;
}

Column Column::sparse(std::string name, std::size_t rows, std::span<const int> stored_rows,
                      const double* values) {
  const bool ordered = std::adjacent_find(stored_rows.begin(), stored_rows.end(),
                                          std::greater_equal()) == stored_rows.end();
  if (!ordered || (!stored_rows.empty() &&
                   (stored_rows.front() < 0 || std::size_t(stored_rows.back()) >= rows))) {
    throw InputError(concat("The row indices of sparse column ", quote(name),
                            " are out of order or out of range."));
  }
  return {.name = std::move(name), .cells = values, .rows = rows, .stored_rows = stored_rows};
}

double Column::stored(std::size_t row) const {
  const auto place =
      std::lower_bound(stored_rows->begin(), stored_rows->end(), static_cast<int>(row));
  return place != stored_rows->end() && std::size_t(*place) == row
             ? cells[place - stored_rows->begin()]
             : 0;
}

Column Column::text(std::string name, const std::vector<std::string>& values) {
  std::unordered_map<std::string_view, std::size_t> index;
  std::vector<std::string> levels;
  std::vector<double> codes;
  codes.reserve(values.size());
  for (const std::string& value : values) {
    const auto [entry, is_new] = index.try_emplace(value, levels.size());
    if (is_new) levels.push_back(value);
    codes.push_back(static_cast<double>(entry->second));
  }
  Column column = numbers(std::move(name), std::move(codes));
  column.kind = Kind::text;
  column.levels = std::move(levels);
  return column;
}

Dataset Dataset::from_arrays(std::span<const double> x, std::span<const double> y) {
  if (y.empty() || x.size() % y.size() != 0) {
    throw InputError(concat("x has ", count_of(x.size(), "cell"),
                            ", which is not a whole number of columns for the ",
                            count_of(y.size(), "row"), " of y."));
  }
  Dataset data{.response = "y"};
  for (std::size_t j = 0; j < x.size() / y.size(); ++j) {
    data.columns.push_back(Column::view(concat("x", j + 1), x.subspan(j * y.size(), y.size())));
  }
  data.columns.push_back(Column::view("y", y));
  return data;
}

std::string Dataset::locate(std::size_t row, const Column& column) const {
  const auto next = later_sources.upper_bound(row);
  const std::string& name = next == later_sources.begin() ? source : std::prev(next)->second;
  const std::string file = name.empty() ? "" : printable(name) + ", ";
  if (row < lines.size() && lines[row] == 0) return concat(file, "Column ", quote(column.name));
  const std::string place =
      row < lines.size() ? concat("line ", lines[row]) : concat("row ", row + 1);
  return concat(file, place, ", column ", quote(column.name));
}

}  // namespace varsieve
