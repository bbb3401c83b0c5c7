#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <vector>

#include "base/job.hpp"
#include "base/text.hpp"
#include "io/table_reader.hpp"
#include "io/unicode.hpp"
#include "varsieve/error.hpp"

namespace varsieve::test {

inline Job shell_job(int threads = 1) {
  return Job({.unicode = io::unicode(), .option_style = OptionStyle::shell}, threads);
}

/// A column's cells on one line, with text in angle brackets: `1.5 NA` or `<a> <b>`.
inline std::string cells_of(const Column& column) {
  std::vector<std::string> cells;
  for (std::size_t row = 0; row < column.rows; ++row) {
    const bool is_number = column.kind == Column::Kind::numeric || std::isnan(column[row]);
    cells.push_back(is_number
                        ? shortest(column[row])
                        : concat("<", column.levels[static_cast<std::size_t>(column[row])], ">"));
  }
  return join(cells, " ");
}

/// A table on one line: `y: 1 2 | g: <a> <b>`.
inline std::string contents(const Dataset& data) {
  std::vector<std::string> columns;
  columns.reserve(data.columns.size());
  for (const Column& column : data.columns) {
    columns.push_back(concat(column.name, ": ", cells_of(column)));
  }
  return join(columns, " | ");
}

/// What `work` returns, or the message of its `InputError` after "error: ".
std::string outcome(const auto& work) {
  try {
    return work();
  } catch (const InputError& error) {
    return concat("error: ", error.what());
  }
}

/// The codes of a job's notes, each as ` [code]`.
inline std::string note_codes(const Job& job) {
  std::string codes;
  for (const Note& note : job.notes()) codes += concat(" [", note.code, "]");
  return codes;
}

/// The outcome of reading `bytes` as t.csv, with the codes of any notes.
inline std::string read(std::string_view bytes, const io::ReadOptions& options = {},
                        int threads = 1) {
  return outcome([&] {
    Job job = shell_job(threads);
    const Dataset data = io::parse_table(bytes, "t.csv", options, job);
    return contents(data) + note_codes(job);
  });
}

/// Matches the outcome of an error whose message has all of `parts`.
auto refused_with(const auto&... parts) {
  return testing::AllOf(testing::StartsWith("error: "), testing::HasSubstr(parts)...);
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string out;
  for (std::size_t i = 0; i < times; ++i) out += text;
  return out;
}

}  // namespace varsieve::test
