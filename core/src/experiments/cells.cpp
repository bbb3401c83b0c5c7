#include "experiments/cells.hpp"

#include <algorithm>
#include <cmath>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "data/cell.hpp"
#include "varsieve/design.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

std::string csv_line(const List& cells) {
  std::vector<std::string> texts(cells.size());
  std::transform(cells.begin(), cells.end(), texts.begin(), [](const Value& cell) {
    return is_number(cell) ? cell_text(cell) : csv_cell(cell_text(cell));
  });
  return join(texts, ",") + "\n";
}

}  // namespace

bool is_number(const Value& cell) {
  return !cell.is_null() && !std::holds_alternative<std::string>(cell.variant());
}

std::string cell_text(const Value& cell) {
  if (cell.is_null() || (is_number(cell) && std::isnan(cell.number()))) return "";
  return is_number(cell) ? shortest(cell.number()) : cell.text();
}

std::string unguarded(std::string_view text) {
  text = trimmed(text);
  while (without_guard(text) != text) text = without_guard(text);
  return std::string(text);
}

List cells_of(const Column& column) {
  List texts(column.rows);
  List numbers(column.rows);
  bool all_numbers = true;
  for (std::size_t row = 0; row < column.rows; ++row) {
    if (std::isnan(column[row])) continue;
    numbers[row] = column[row];
    if (column.kind == Column::Kind::numeric) continue;
    const std::string text = unguarded(column.levels[static_cast<std::size_t>(column[row])]);
    numbers[row] = parse_numeral(text);
    if (is_missing_mark(text)) continue;
    texts[row] = text;
    all_numbers = all_numbers && !numbers[row].is_null();
  }
  return all_numbers ? numbers : texts;
}

const Column* column_named(const Dataset& table, std::string_view name) {
  const Column* found = nullptr;
  for (const Column& column : table.columns) {
    if (unguarded(column.name) != name) continue;
    if (found != nullptr) throw InputError(concat("Two columns are named ", quote(name), "."));
    if (column.rows != table.rows()) {
      throw InputError(concat("The column ", quote(name), " has ", count_of(column.rows, "row"),
                              ", but the first has ", table.rows(), "."));
    }
    found = &column;
  }
  return found;
}

std::string to_csv(const Table& runs) {
  std::string csv = csv_line({runs.columns.begin(), runs.columns.end()});
  for (const List& row : runs.rows) csv += csv_line(row);
  return csv;
}

}  // namespace varsieve
