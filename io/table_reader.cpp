#include "io/table_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "io/bytes.hpp"
#include "io/table_columns.hpp"
#include "io/table_error.hpp"
#include "io/table_layout.hpp"
#include "io/text_blocks.hpp"

namespace varsieve::io {
namespace {

struct ForeignFormat {
  std::string_view signature;
  std::string_view advice;
};

constexpr std::string_view spreadsheet_advice =
    "this is a spreadsheet or a zip archive, not text. Unpack it or save the sheet as CSV UTF-8, "
    "or read it in Python (pandas.read_excel) or R (readxl) and pass the data frame.";
constexpr std::string_view columnar_advice =
    "this is a Parquet or Arrow file, not text. Export it as CSV, or read it in Python "
    "(pandas.read_parquet) or R (arrow) and pass the data frame.";
constexpr std::string_view compression_advice =
    "only gzip compression is read directly. Unpack the file, or pipe it to standard input.";

constexpr auto foreign_formats = std::to_array<ForeignFormat>({
    {"PK\x03\x04", spreadsheet_advice},
    {"\xD0\xCF\x11\xE0", spreadsheet_advice},
    {"PAR1\x15", columnar_advice},  // With Thrift's first byte, since PAR1 is also a gene.
    {{"ARROW1\0", 7}, columnar_advice},
    {"BZh91AY", compression_advice},
    {"\xFD\x37zXZ", compression_advice},
    {"\x28\xB5\x2F\xFD", compression_advice},
});

/// A spreadsheet's row of totals would pass for an observation, and a very influential one.
void note_total_row(const Dataset& data, Job& job) {
  constexpr auto labels = std::to_array<std::string_view>(
      {"total", "totals", "total:", "grand total", "sum", "mean", "average"});
  const std::size_t last = data.rows() - 1;
  for (const Column& column : data.columns) {
    if (column.kind != Column::Kind::text || std::isnan(column[last])) continue;
    const std::string& cell = column.levels[static_cast<std::size_t>(column[last])];
    if (std::count(labels.begin(), labels.end(), Unicode::ascii_lower_case(cell)) == 0) continue;
    if (std::count(column.cells, column.cells + last, column[last]) > 0) continue;
    return job.note("total_row",
                    concat(data.locate(last, column), ": the last row says ", quote(cell),
                           " and is read as data. Delete it if it sums up the others."));
  }
}

Dataset parse(std::string_view text, const std::string& source, const ReadOptions& options,
              Job& job) {
  Bytes decoded;
  if (text.starts_with("\x1F\x8B")) {
    decoded = gunzip(text, job);
    text = decoded.view;
  }
  for (const ForeignFormat& format : foreign_formats) {
    if (text.starts_with(format.signature)) throw TableError(format.advice);
  }
  if (options.encoding) {
    decoded = to_utf8(text, *options.encoding, job);
    text = decoded.view;
  }
  consume(text, "\uFEFF");
  const std::vector<TextBlock> blocks = split_into_blocks(text, job);
  Dataset data = read_columns(text, blocks, find_layout(text, options, job), options, job);
  data.source = source;
  note_total_row(data, job);
  return data;
}

Dataset naming_source(const std::string& source, const auto& read) {
  try {
    return read();
  } catch (const TableError& error) {
    throw error.in(source);
  }
}

}  // namespace

Dataset parse_table(std::string_view bytes, const std::string& source, const ReadOptions& options,
                    Job& job) {
  return naming_source(source, [&] { return parse(bytes, source, options, job); });
}

Dataset read_table(const std::string& path, const ReadOptions& options, Job& job) {
  const std::string source = path == "-" ? "standard input" : path;
  return naming_source(source,
                       [&] { return parse(read_bytes(path, job).view, source, options, job); });
}

}  // namespace varsieve::io
