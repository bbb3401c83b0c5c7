#include "io/total_row.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/constants.hpp"
#include "base/text.hpp"

namespace varsieve::io {
namespace {

const std::string& last_text(const Column& column) {
  return column.levels[static_cast<std::size_t>(column[column.rows - 1])];
}

bool ends_in_label(const Column& column) {
  constexpr auto labels = std::to_array<std::string_view>(
      {"total", "totals", "total:", "grand total", "sum", "mean", "average"});
  const std::size_t last = column.rows - 1;
  return column.kind == Column::Kind::text && !std::isnan(column[last]) &&
         std::count(labels.begin(), labels.end(), Unicode::ascii_lower_case(last_text(column))) >
             0 &&
         std::count(column.cells, column.cells + last, column[last]) == 0;
}

/// Whether the last cell is the sum or the mean of the others.
bool ends_in_summary(const Column& column, ColumnTotal total) {
  constexpr double rounding = 0.005;  // A spreadsheet saves what it shows, such as three digits.
  total.add(column, column.rows - 1);
  const auto [sum, sizes, count] = total;
  const double last = column[column.rows - 1];
  return count > 1 &&
         std::min(std::abs(last - sum), std::abs(last * count - sum)) <= rounding * sizes;
}

}  // namespace

void ColumnTotal::add(const Column& column, std::size_t rows) {
  using Pair __attribute__((vector_size(16), aligned(8), may_alias)) = double;
  Pair sums = {};
  Pair magnitudes = {};
  Pair present = {};
  const auto take = [&](Pair cells) {
    const auto is_number = cells <= infinity;
    const Pair values = is_number ? cells : Pair{};
    sums += values;
    magnitudes += values < 0 ? -values : values;
    present += is_number ? Pair{1, 1} : Pair{};
  };
  for (std::size_t row = 0; row + 1 < rows; row += 2)
    take(*reinterpret_cast<const Pair*>(column.cells + row));
  if (rows % 2 == 1) take(Pair{column.cells[rows - 1], not_a_number});
  sum += sums[0] + sums[1];
  sizes += magnitudes[0] + magnitudes[1];
  count += present[0] + present[1];
}

void drop_total_row(Dataset& data, std::vector<ColumnTotal> earlier, Job& job) {
  const auto labelled = std::find_if(data.columns.begin(), data.columns.end(), ends_in_label);
  if (labelled == data.columns.end()) return;
  const std::size_t last = data.rows() - 1;
  int votes = 0;
  earlier.resize(data.columns.size());
  for (std::size_t j = 0; j < earlier.size(); ++j) {
    const Column& column = data.columns[j];
    if (column.kind != Column::Kind::numeric || std::isnan(column[last])) continue;
    votes += ends_in_summary(column, earlier[j]) ? 1 : -1;
  }
  job.note("total_row",
           concat(data.locate(last, *labelled), ": the last row says ", quote(last_text(*labelled)),
                  votes > 0 ? " and sums up the others, so it is left out."
                            : " but does not sum up the others, so it is read as data."));
  if (votes <= 0) return;
  data.lines.pop_back();
  for (Column& column : data.columns) --column.rows;
}

}  // namespace varsieve::io
