#include "io/row_parser.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <unordered_set>

#include "base/constants.hpp"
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
    : text_(text), layout_(layout), options_(options), job_(job), plans_(layout.names.size()) {
  const std::unordered_set<std::string_view> as_text(options.text_columns.begin(),
                                                     options.text_columns.end());
  std::vector<bool> is_text;
  for (const std::string& name : layout.names) is_text.push_back(as_text.contains(name));
  make_text(is_text);
}

void RowParser::make_text(const std::vector<bool>& columns) {
  // If a number may be a missing mark or run on over a separator, its cell is cut out first.
  const char decimal = layout_.numbers.decimal;
  const bool careful =
      decimal == layout_.separator ||
      std::any_of(options_.missing_marks.begin(), options_.missing_marks.end(),
                  [&](const std::string& mark) { return parse_number(mark, decimal); });
  for (std::size_t j = columns.size(), run = 0; j-- > 0;) {
    plans_[j].is_text = plans_[j].is_text || columns[j];
    plans_[j].numbers_ahead = run = plans_[j].is_text || careful ? 0 : run + 1;
  }
}

std::size_t RowParser::capacity(const TextBlock& block) const {
  // Each cell takes a byte, so blank lines cannot make a wide table claim memory.
  const std::size_t by_size = (block.end.offset - block.begin.offset) / plans_.size() + 1;
  return std::min(block.end.line - block.begin.line, by_size);
}

ParsedBlock RowParser::parse(const TextBlock& block, const RowSlots& slots) const {
  ParsedBlock parsed;
  CellScanner scanner(text_, block.begin, layout_.separator);
  const std::size_t enough_cells = options_.keep_empty_rows ? plans_.size() : SIZE_MAX;
  try {
    for (; scanner.find_row(block.end.offset, enough_cells); ++parsed.rows) {
      slots.lines[parsed.rows] = scanner.position().line;
      parse_row(scanner, slots.cells + parsed.rows, slots.stride, parsed);
    }
  } catch (const TableError&) {
    parsed.error = std::current_exception();
  }
  parsed.end = scanner.position();
  return parsed;
}

void RowParser::parse_row(CellScanner& scanner, double* slot, std::size_t stride,
                          ParsedBlock& block) const {
  const Position start = scanner.position();
  const std::size_t columns = plans_.size();
  std::size_t cells = 0;
  bool more = true;
  for (; more && cells < columns; ++cells) {
    const std::size_t run = plans_[cells].numbers_ahead;
    if (run > 0) {
      const NumberRun taken =
          scanner.take_numbers(run, layout_.numbers.decimal, slot + cells * stride, stride);
      cells += taken.count;
      more = taken.row_goes_on;
      if (!more || cells == columns) break;
    }
    slot[cells * stride] = convert(scanner.take_cell(), cells, block);
    more = scanner.next_in_row();
  }
  bool fits = cells == columns;
  for (; more; more = scanner.next_in_row(), ++cells) {
    if (!scanner.take_cell().text.empty()) fits = false;  // Trailing separators do no harm.
  }
  if (!fits) refuse_width(start, cells);
}

double RowParser::convert(RawCell cell, std::size_t column, ParsedBlock& block) const {
  const std::string_view text = trimmed(cell.text);
  if (is_text(column)) {
    const auto offset = static_cast<std::uint64_t>(text.data() - text_.data());
    return std::bit_cast<double>(Reference{offset, text.size(), cell.escaped});
  }
  if (is_listed_mark(text)) return not_a_number;
  const NumberFormat& format = layout_.numbers;
  if (const std::optional<double> value = parse_number(text, format.decimal)) return *value;
  if (is_missing_mark(text)) return not_a_number;
  if (format.certain) {
    if (const std::optional<double> value = parse_grouped_number(text, format.decimal)) {
      if (block.grouped_number.empty()) block.grouped_number = text;
      return *value;
    }
  }
  block.new_text_columns.resize(plans_.size());
  block.new_text_columns[column] = true;
  return not_a_number;
}

RawCell RowParser::cell_at(double reference) const {
  const auto place = std::bit_cast<Reference>(reference);
  return {{text_.data() + place.offset, place.size}, place.escaped != 0};
}

bool RowParser::is_listed_mark(std::string_view cell) const {
  const std::vector<std::string>& marks = options_.missing_marks;
  return std::find(marks.begin(), marks.end(), cell) != marks.end();
}

void RowParser::refuse_width(Position row, std::size_t cells) const {
  const char separator = layout_.separator;
  const std::string divider = separator == '\t'  ? "tabs"
                              : separator == ' ' ? "spaces"
                                                 : quote({&separator, 1});
  constexpr std::size_t shown_bytes = 200;  // More than `quote` keeps, so it marks the cut.
  const std::string_view start = text_.substr(row.offset, shown_bytes);
  throw TableError(
      row.line, concat(quote(start.substr(0, start.find_first_of("\r\n"))), " has ",
                       count_of(cells, "cell"), ", but line ", layout_.header_line, " has ",
                       plans_.size(), " (divided by ", divider, "). ",
                       cells < plans_.size() ? "Complete or delete the row"
                                             : "Put quotes around a cell that holds the separator",
                       ", or set ", job_.option("separator", "S"), " or ", job_.option("skip", "N"),
                       " if the table's layout is mistaken."));
}

}  // namespace varsieve::io
