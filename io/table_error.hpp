#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve::io {

/// A fault in a file, raised where the file's name is not known.
class TableError : public InputError {
 public:
  explicit TableError(std::string_view message) : InputError(concat(": ", message)) {}
  TableError(std::size_t line, std::string_view message)
      : InputError(concat(", line ", line, ": ", message)) {}

  /// The error as the user sees it: `trial.csv, line 41: ...`.
  InputError in(std::string_view source) const { return InputError{printable(source) + what()}; }
};

/// What `read()` returns. A `TableError` that it throws is given the name of its `source`.
auto naming_source(std::string_view source, const auto& read) {
  try {
    return read();
  } catch (const TableError& error) {
    throw error.in(source);
  }
}

/// What messages call the file at `path`.
inline std::string source_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

}  // namespace varsieve::io
