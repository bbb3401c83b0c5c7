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

}  // namespace varsieve::io
