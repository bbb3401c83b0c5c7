#include "io/table_sample.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "io/number_format.hpp"
#include "io/table_error.hpp"
#include "varsieve/limits.hpp"

namespace varsieve::io {
namespace {

using enum SampleCell::Kind;

/// Enough rows to outvote the preamble that an instrument writes.
constexpr std::size_t sample_rows = 200;
/// Past this size a sample takes only `long_rows` more: a header and two rows to compare it with.
constexpr std::size_t sample_bytes = 1 << 15;
constexpr std::size_t long_rows = 3;

SampleCell::Kind kind_of(std::string_view cell) {
  if (cell.empty()) return empty;
  for (const char decimal : {'.', ','}) {
    if (parse_number(cell, decimal) || parse_grouped_number(cell, decimal)) return number;
  }
  return is_missing_mark(cell) ? missing : word;
}

SampleRow take_row(CellScanner& scanner) {
  SampleRow row{scanner.position(), {}};
  do {
    const RawCell cell = scanner.take_cell();
    row.cells.push_back({cell, kind_of(trimmed(cell.text))});
    if (row.cells.back().kind != empty) row.extent = row.cells.size();
    // One cell more than the limit may come from a trailing separator.
    if (row.extent > limits::columns || row.cells.size() > limits::columns + 1) {
      throw TableError(row.begin.line,
                       concat("there are more than ", limits::columns,
                              " columns, which is the limit. Check that variables are columns."));
    }
  } while (scanner.next_in_row());
  row.end = scanner.position();
  return row;
}

/// Rows with numbers vote twice, as they are less likely to be titles.
std::size_t usual_width(const std::vector<SampleRow>& rows) {
  std::map<std::size_t, std::size_t> votes;
  std::pair<std::size_t, std::size_t> best;
  for (const SampleRow& row : rows) {
    const std::size_t count = votes[row.cells.size()] += row.count(number) > 0 ? 2 : 1;
    best = std::max(best, {count, row.cells.size()});
  }
  return best.second;
}

/// How good a table a separator makes. Numbers come first: a wrong separator may cut every row into
/// the same number of pieces, but it leaves numbers stuck together.
struct Fit {
  std::size_t numbers = 0;
  std::size_t rows = 0;

  bool beats(const Fit& other) const {
    return numbers != other.numbers ? numbers > other.numbers : rows > other.rows;
  }
};

Fit fit_of(const Sample& sample) {
  Fit fit;
  for (const SampleRow& row : sample.rows) {
    if (sample.width < 2 || row.cells.size() != sample.width) continue;
    fit.numbers += row.count(number);
    ++fit.rows;
  }
  return fit;
}

/// Spaces are common inside cells, so they must do better than a rival in both ways. Against the
/// comma, which may be a decimal mark, it is enough to be better in one and no worse in the other.
bool spaces_are_better(const Sample& spaced, const Sample& best) {
  const Fit fit = fit_of(spaced);
  const Fit rival = fit_of(best);
  if (fit.numbers == 0 && fit.rows < spaced.rows.size()) return false;
  if (best.separator == ',') return fit.beats(rival) && fit.rows >= rival.rows;
  return fit.numbers > rival.numbers && fit.rows > rival.rows;
}

}  // namespace

std::size_t SampleRow::count(SampleCell::Kind kind) const {
  return std::count_if(cells.begin(), cells.end(),
                       [&](const SampleCell& cell) { return cell.kind == kind; });
}

Sample take_sample(std::string_view text, Position start, char separator) {
  Sample sample{separator};
  CellScanner scanner(text, start, separator);
  try {
    for (std::size_t extra = 0;
         sample.rows.size() < sample_rows && extra < long_rows && scanner.find_row(text.size());) {
      sample.rows.push_back(take_row(scanner));
      if (scanner.position().offset - sample.rows.front().begin.offset > sample_bytes) ++extra;
    }
  } catch (const TableError&) {
    sample.error = std::current_exception();  // It may only show that the separator is wrong.
  }
  sample.width = usual_width(sample.rows);
  return sample;
}

Sample find_separator(std::string_view text, Position start) {
  const auto occurs = [head = text.substr(start.offset, limits::field_bytes)](char separator) {
    return head.find(separator) != std::string_view::npos;
  };
  Sample best = take_sample(text, start, ',');
  for (const char separator : {'|', ';', '\t'}) {  // The rarer inside cells wins a tie.
    if (!occurs(separator)) continue;
    Sample sample = take_sample(text, start, separator);
    if (sample.width > 1 && !fit_of(best).beats(fit_of(sample))) best = std::move(sample);
  }
  if (occurs(' ')) {
    Sample spaced = take_sample(text, start, ' ');
    if (spaces_are_better(spaced, best)) return spaced;
  }
  return best;
}

}  // namespace varsieve::io
