#include "io/cell_scanner.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "io/number_format.hpp"
#include "io/table_error.hpp"
#include "varsieve/limits.hpp"

namespace varsieve::io {

std::string RawCell::unescaped() const {
  if (!escaped) return std::string(text);
  std::string plain;
  for (std::size_t i = 0; i < text.size(); i += text[i] == '"' ? 2 : 1) plain += text[i];
  return plain;
}

bool CellScanner::find_row(std::size_t limit, std::size_t enough_cells) {
  while (at_ < begin_ + limit) {
    const char* next = at_;
    std::size_t cells = 1;
    for (; next != end_ && (*next == separator_ || is_space(*next)); ++next) {
      cells += *next == separator_ && separator_ != ' ' ? 1 : 0;
    }
    if (!ends_line(next) || cells >= enough_cells) {
      at_ = after_spaces(at_);
      return true;
    }
    at_ = next;
    finish_line();
  }
  return false;
}

NumberRun CellScanner::take_numbers(std::size_t most, char decimal, double* values,
                                    std::size_t stride) {
  constexpr std::ptrdiff_t longest = limits::field_bytes;  // `take_cell` refuses more.
  for (std::size_t count = 0; count < most; ++count) {
    const char* stop = scan_number(at_, end_, decimal, values[count * stride]);
    if (stop == nullptr && at_ != end_ && *at_ == '"') {
      stop = scan_number(at_ + 1, end_, decimal, values[count * stride]);
      if (stop == nullptr || stop == end_ || *stop++ != '"') return {count, true};
    }
    if (stop == nullptr || stop - at_ > longest || !ends_cell(stop)) return {count, true};
    at_ = stop;
    if (!next_in_row()) return {count + 1, false};
  }
  return {most, true};
}

RawCell CellScanner::take_cell() {
  if (at_ != end_ && *at_ == '"') {
    if (const std::optional<RawCell> cell = take_quoted_cell()) return *cell;
  }
  const char* stop = at_;
  while (!ends_cell(stop)) ++stop;
  const std::string_view text(at_, stop - at_);
  if (text.size() > limits::field_bytes) {
    throw TableError(line_, concat("a cell is longer than the limit of ", limits::field_bytes,
                                   " bytes. Check that this is a table, or shorten the cell."));
  }
  at_ = stop;
  return {trimmed(text)};
}

/// Returns nothing for a cell that only starts with a quotation, as in `"Big" apple`.
std::optional<RawCell> CellScanner::take_quoted_cell() {
  const char* first = at_ + 1;
  const char* limit = first + std::min<std::size_t>(end_ - first, limits::field_bytes + 1);
  bool escaped = false;
  bool has_line_end = false;
  const char* close = first;
  for (; close < limit; ++close) {
    has_line_end |= *close == '\n' || *close == '\r';
    if (*close != '"') continue;
    if (close + 1 == end_ || close[1] != '"') break;
    escaped = true;
    ++close;
  }
  if (close < limit) {
    const char* next = separator_ == ' ' ? close + 1 : after_spaces(close + 1);
    if (ends_cell(next)) {
      const std::string_view text(first, close - first);
      if (has_line_end) line_ += count_line_ends(text);
      at_ = next;
      return RawCell{text, escaped};
    }
    if (!has_line_end) return {};
  }
  const bool too_long = close >= limit && limit != end_;
  throw TableError(line_,
                   concat("a quote opens a cell and is not closed",
                          too_long ? concat(" within the limit of ", limits::field_bytes, " bytes")
                                   : " at the end of one",
                          ". Close it, and write a quote inside quotes twice."));
}

}  // namespace varsieve::io
