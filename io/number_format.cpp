#include "io/number_format.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <string>

namespace varsieve::io {

[[gnu::flatten]] const char* detail::scan_long_number(const char* at, const char* end, char decimal,
                                                      double& value) {
  const fast_float::parse_options format(fast_float::chars_format::general, decimal);
  return fast_float::from_chars_advanced(at, end, value, format).ptr;
}

std::optional<double> parse_number(std::string_view cell, char decimal) {
  if (decimal == '.') return parse_numeral(cell);
  if (cell.find('.') != std::string_view::npos) return {};
  std::string with_point(cell);
  std::replace(with_point.begin(), with_point.end(), decimal, '.');
  return parse_numeral(with_point);
}

std::optional<double> parse_grouped_number(std::string_view cell, char decimal) {
  const auto marks = std::to_array<std::string_view>(
      {decimal == '.' ? "," : ".", " ", "\u00A0", "\u2009", "\u202F", "'", "’"});
  const std::size_t first_digit = std::find_if(cell.begin(), cell.end(), is_digit) - cell.begin();
  std::string plain(cell.substr(0, first_digit));
  if (plain.ends_with(decimal)) return {};
  cell.remove_prefix(first_digit);
  const std::string_view leading = consume_digits(cell);
  if (leading.empty() || leading.size() > 3 || leading.front() == '0') return {};
  plain += leading;
  if (!consume_any(cell, marks)) return {};
  do {
    const std::string_view group = consume_digits(cell);
    if (group.size() != 3) return {};
    plain += group;
  } while (consume_any(cell, marks));
  return parse_number(plain.append(cell), decimal);
}

}  // namespace varsieve::io
