// Reads arbitrary bytes as a table and interprets its text. The first byte chooses the options.
// Any outcome but a well-formed table or an InputError is a failure.

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "data/text_column.hpp"
#include "io/table_reader.hpp"
#include "io/unicode.hpp"
#include "varsieve/error.hpp"

namespace {

using namespace varsieve;

void require(bool holds) {
  if (!holds) std::abort();
}

io::ReadOptions options_for(std::uint8_t choice) {
  io::ReadOptions options;
  if (const unsigned index = choice & 3U; index > 0) {
    options.separator = std::array{",", "tab", "space"}[index - 1];
  }
  if ((choice & 4U) != 0) options.decimal = ",";
  if ((choice & 8U) != 0) options.skip = 1;
  if ((choice & 16U) != 0) options.header = "no";
  if ((choice & 32U) != 0) options.missing_marks = {"-9", "?"};
  if ((choice & 64U) != 0) options.text_columns = {"y", "x1"};
  options.keep_empty_rows = (choice & 128U) != 0;
  if (choice >= 240) options.encoding = "UTF-16";
  return options;
}

void check(const Column& column, std::size_t rows) {
  require(column.rows == rows);
  if (column.kind == Column::Kind::numeric) return;
  for (std::size_t row = 0; row < rows; ++row) {
    const double code = column[row];
    require(std::isnan(code) || (code >= 0 && code < static_cast<double>(column.levels.size())));
  }
}

void unless_refused(const auto& work) {
  try {
    work();
  } catch (const InputError& error) {
    require(*error.what() != '\0');
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  if (size == 0) return 0;
  Job job({.unicode = io::unicode()}, 1);
  const std::string_view text(reinterpret_cast<const char*>(bytes) + 1, size - 1);
  Dataset data;
  unless_refused([&] { data = io::parse_table(text, "fuzz.csv", options_for(bytes[0]), job); });

  const std::size_t rows = data.lines.size();
  for (std::size_t row = 1; row < rows; ++row) require(data.lines[row - 1] < data.lines[row]);
  for (const Column& column : data.columns) {
    check(column, rows);
    unless_refused([&] {
      check(interpret_text(data, column, LevelCase::automatic, job).value_or(column), rows);
    });
    unless_refused([&] { check(as_factor(data, column, LevelCase::merge, job), rows); });
    unless_refused([&] { check(as_numbers(data, column, job), rows); });
  }
  return 0;
}
