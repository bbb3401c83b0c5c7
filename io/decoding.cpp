#include "io/decoding.hpp"

#include <array>

#include "io/table_error.hpp"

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
    "this is a Parquet or Arrow file, not text. Export it as CSV, pass its path to the Python "
    "package, or read it in R (arrow) and pass the data frame.";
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

}  // namespace

bool decode(Source& source, const ReadOptions& options, const Job& job) {
  constexpr std::size_t longest_signature = 7;
  const bool is_packed = peek(source, 2) == "\x1F\x8B";
  if (is_packed) source = gunzip(std::move(source));
  const std::string head = peek(source, longest_signature);
  for (const ForeignFormat& format : foreign_formats) {
    if (head.starts_with(format.signature)) throw TableError(format.advice);
  }
  if (options.encoding) source = to_utf8(std::move(source), *options.encoding, job);
  return is_packed || options.encoding;
}

}  // namespace varsieve::io
