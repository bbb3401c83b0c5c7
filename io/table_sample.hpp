#pragma once

#include <cstddef>
#include <exception>
#include <optional>
#include <string_view>
#include <vector>

#include "io/cell_scanner.hpp"

namespace varsieve::io {

struct SampleCell {
  enum class Kind { empty, missing, number, word };

  RawCell raw;
  /// A number is one with either decimal mark, since the file's is not yet known.
  Kind kind;
};

struct SampleRow {
  Position begin;
  Position end;
  std::vector<SampleCell> cells = {};
  /// Cells up to the last that is not empty.
  std::size_t extent = 0;

  std::size_t count(SampleCell::Kind kind) const;
};

/// The first rows of a text that are not blank, as one separator divides them.
struct Sample {
  char separator = ',';
  std::vector<SampleRow> rows = {};
  /// The usual number of cells in a row.
  std::size_t width = 0;
  /// The fault that cut the sample short, if one did.
  std::exception_ptr error = {};
};

Sample take_sample(std::string_view text, Position start, char separator);

/// The sample for the separator that makes the best table of `text`.
Sample find_separator(std::string_view text, Position start);

}  // namespace varsieve::io
