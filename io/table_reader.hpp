#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/job.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/option_rules.hpp"

namespace varsieve::io {

/// What a file does not settle by itself. docs/files.md says how each default is worked out.
struct ReadOptions {
  std::optional<std::string> encoding = {};
  std::optional<std::string> separator = {};
  std::optional<std::string> decimal = {};
  std::optional<int> skip = {};
  std::string header = "auto";
  std::vector<std::string> missing_marks = {};
  /// Columns to return as text even if they hold numbers, so that "007" stays as written.
  std::vector<std::string> text_columns = {};
  /// Whether a row whose cells are all there, but empty, counts as a row of missing values.
  bool keep_empty_rows = false;

  void describe(auto& field) {
    field("encoding", encoding, "The file's encoding, if not UTF-8: windows-1252, UTF-16, ...");
    field("separator", separator,
          "What divides cells: one character, tab or space. Found from the file by default.");
    field("decimal", decimal, OneOf{".", ","}, "The decimal mark. Found from the file by default.");
    field("skip", skip, AtLeast{0}, "Lines above the header. Found from the file by default.");
    field("header", header, OneOf{"auto", "yes", "no"},
          "Whether the first row holds names. Say yes if they are numbers; no gives x1, x2, ...");
    field("missing_marks", missing_marks, "Further cells that mean no value, such as -999 or ?.");
  }
};

/// Reads a delimited text file, or standard input if `path` is "-". A column of numbers and missing
/// marks is numeric, and any other is text for `interpret_text` to judge. Notes go to `job`. The
/// result, or the error, is the same for any number of threads.
Dataset read_table(const std::string& path, const ReadOptions& options, Job& job);

/// As `read_table`, from the bytes of a file that messages call `source`.
Dataset parse_table(std::string_view bytes, const std::string& source, const ReadOptions& options,
                    Job& job);

}  // namespace varsieve::io
