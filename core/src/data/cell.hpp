#pragma once

#include <optional>
#include <string_view>

namespace varsieve {

/// `cell` without the spaces, tabs, line ends and no-break spaces around it.
std::string_view trimmed(std::string_view cell);

/// Whether a trimmed cell stands for a missing value: empty, NA, n/a, #N/A and the like.
bool is_missing_mark(std::string_view cell);

/// The value of a trimmed cell such as 12, -0.5, +1e-3 or Inf, whatever the locale.
std::optional<double> parse_numeral(std::string_view cell);

/// Days since 1970-01-01 for 2024-01-31, 2024-01-31 10:30 or 2024-01-31T10:30:00.5+01:00.
/// A time without a zone counts as UTC, so that a result never depends on where it is computed.
std::optional<double> parse_iso_date(std::string_view cell);

inline bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

/// Removes `prefix` from `text` if it starts so.
inline bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Removes the first of `prefixes` with which `text` starts.
bool consume_any(std::string_view& text, const auto& prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (consume(text, prefix)) return true;
  }
  return false;
}

/// Removes the digits with which `text` starts, and returns them.
inline std::string_view consume_digits(std::string_view& text) {
  std::size_t length = 0;
  while (length < text.size() && is_digit(text[length])) ++length;
  const std::string_view digits = text.substr(0, length);
  text.remove_prefix(length);
  return digits;
}

/// 1 for TRUE and 0 for FALSE, as R, Python, spreadsheets and JSON write them.
std::optional<double> parse_truth(std::string_view cell);

}  // namespace varsieve
