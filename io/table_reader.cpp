#include "io/table_reader.hpp"

#include <array>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "io/bytes.hpp"
#include "io/table_columns.hpp"
#include "io/table_error.hpp"
#include "io/table_layout.hpp"
#include "io/text_blocks.hpp"
#include "io/total_row.hpp"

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
  if (options.keep_empty_rows) text = text.substr(0, text.find_last_not_of("\r\n") + 1);
  const std::vector<TextBlock> blocks = split_into_blocks(text, job);
  Dataset data = read_columns(text, blocks, find_layout(text, options, job), options, job);
  data.source = source;
  drop_total_row(data, job);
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
