#pragma once

#include <fast_float/fast_float.h>

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "data/cell.hpp"

namespace varsieve::io {

/// How a file writes its numbers.
struct NumberFormat {
  char decimal = '.';
  /// Whether the decimal mark is certain, so that the other mark can only separate thousands.
  bool certain = false;
};

/// Reads the plain number at `begin`, correctly rounded, and returns its end, or null if there is
/// none. This is the inner loop of the reader: `parse_number` accepts all that it does, and more.
[[gnu::always_inline]] inline const char* scan_number(const char* begin, const char* end,
                                                      char decimal, double& value) {
  if (end - begin < 2) return nullptr;
  // Signs in data are random, and fast_float would branch on them.
  const bool negative = *begin == '-';
  begin += negative ? 1 : 0;
  if (!is_digit(*begin)) return nullptr;
  const fast_float::parse_options format(fast_float::chars_format::general, decimal);
  double size = 0;
  const char* stop = fast_float::from_chars_advanced(begin, end, size, format).ptr;
  value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | std::uint64_t{negative} << 63);
  return stop;
}

/// The value of a trimmed cell without thousands separators.
std::optional<double> parse_number(std::string_view cell, char decimal);

/// The value of a trimmed cell with thousands separators, such as 1,234.5 or 1 234,5.
std::optional<double> parse_grouped_number(std::string_view cell, char decimal);

}  // namespace varsieve::io
