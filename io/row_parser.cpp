#include "io/row_parser.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <unordered_set>

#include "base/text.hpp"
#include "io/table_error.hpp"
#include "varsieve/limits.hpp"

namespace varsieve::io {
namespace {

/// Where a cell of text is. It waits in the cell's own slot, so text needs no memory of its own.
struct Reference {
  std::uint64_t offset : 42;
  std::uint64_t size : 21;
  std::uint64_t escaped : 1;
};
static_assert(limits::field_bytes < 1 << 21);

}  // namespace

RowParser::RowParser(std::string_view text, const Layout& layout, const ReadOptions& options,
                     const Job& job)
    : text_(text), layout_(layout), options_(options), job_(job) {
  const char decimal = layout.numbers.decimal;
  const bool numeric_marks =
      std::any_of(options.missing_marks.begin(), options.missing_marks.end(),
                  [&](const std::string& mark) { return parse_number(mark, decimal); });
  const Mode numeric = numeric_marks || decimal == layout.separator ? Mode::careful : Mode::quick;
  const std::unordered_set<std::string_view> as_text(options.text_columns.begin(),
                                                     options.text_columns.end());
  for (const std::string& name : layout.names) {
    modes_.push_back(as_text.contains(name) ? Mode::text : numeric);
  }
}

std::size_t RowParser::capacity(const TextBlock& block) const {
  // Each cell takes a byte, so blank lines cannot make a wide table claim memory.
  const std::size_t by_size = (block.end.offset - block.begin.offset) / modes_.size() + 1;
  return std::min(block.end.line - block.begin.line, by_size);
}

ParsedBlock RowParser::parse(const TextBlock& block, const RowSlots& slots) const {
  ParsedBlock parsed;
  CellScanner scanner(text_, block.begin, layout_.separator);
  try {
    for (; scanner.find_row(block.end.offset); ++parsed.rows) {
      slots.lines[parsed.rows] = scanner.position().line;
      parse_row(scanner, slots.cells + parsed.rows, slots.stride, parsed);
    }
  } catch (const TableError&) {
    parsed.error = std::current_exception();
  }
  parsed.end = scanner.position();
  return parsed;
}

[[gnu::flatten]] void RowParser::parse_row(CellScanner& scanner, double* slot, std::size_t stride,
                                           ParsedBlock& block) const {
  const std::size_t line = scanner.position().line;
  const std::size_t columns = modes_.size();
  const char decimal = layout_.numbers.decimal;
  std::size_t cells = 0;
  bool more = true;
  for (; more && cells < columns; ++cells, slot += stride) {
    if (modes_[cells] != Mode::quick || !scanner.take_number(decimal, *slot)) [[unlikely]] {
      *slot = convert(scanner.take_cell(), cells, block);
    }
    more = scanner.next_in_row();
  }
  bool fits = cells == columns;
  for (; more; more = scanner.next_in_row(), ++cells) {
    if (!scanner.take_cell().text.empty()) fits = false;  // Trailing separators do no harm.
  }
  if (!fits) refuse_width(line, cells);
}

[[gnu::noinline]] double RowParser::convert(RawCell cell, std::size_t column,
                                            ParsedBlock& block) const {
  constexpr double missing = std::numeric_limits<double>::quiet_NaN();
  const std::string_view text = trimmed(cell.text);
  if (is_text(column)) {
    const auto offset = static_cast<std::uint64_t>(text.data() - text_.data());
    return std::bit_cast<double>(Reference{offset, text.size(), cell.escaped});
  }
  if (is_listed_mark(text)) return missing;
  const NumberFormat& format = layout_.numbers;
  if (const std::optional<double> value = parse_number(text, format.decimal)) return *value;
  if (is_missing_mark(text)) return missing;
  if (format.certain) {
    if (const std::optional<double> value = parse_grouped_number(text, format.decimal)) {
      if (block.grouped_number.empty()) block.grouped_number = text;
      return *value;
    }
  }
  block.new_text_columns.resize(modes_.size());
  block.new_text_columns[column] = true;
  return missing;
}

RawCell RowParser::cell_at(double reference) const {
  const auto place = std::bit_cast<Reference>(reference);
  return {{text_.data() + place.offset, place.size}, place.escaped != 0};
}

bool RowParser::is_listed_mark(std::string_view cell) const {
  const std::vector<std::string>& marks = options_.missing_marks;
  return std::find(marks.begin(), marks.end(), cell) != marks.end();
}

[[gnu::noinline]] void RowParser::refuse_width(std::size_t line, std::size_t cells) const {
  const char separator = layout_.separator;
  const std::string divider = separator == '\t'  ? "tabs"
                              : separator == ' ' ? "spaces"
                                                 : quote({&separator, 1});
  throw TableError(
      line, concat("the row has ", count_of(cells, "cell"), ", but line ", layout_.header_line,
                   " has ", modes_.size(), " (divided by ", divider, "). ",
                   cells < modes_.size() ? "Complete or delete the row"
                                         : "Put quotes around a cell that holds the separator",
                   ", or set ", job_.option("separator", "S"), " or ", job_.option("skip", "N"),
                   " if the table's layout is mistaken."));
}

}  // namespace varsieve::io
