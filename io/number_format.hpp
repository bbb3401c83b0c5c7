#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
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

namespace detail {

/// The number that eight digits make, given their values one to a byte with the first lowest.
/// Each step joins neighbours, into groups of two, four and eight digits.
inline std::uint64_t join_digits(std::uint64_t digits) {
  digits = (digits * 10 + (digits >> 8)) & 0x00FF'00FF'00FF'00FF;
  digits = (digits * 100 + (digits >> 16)) & 0x0000'FFFF'0000'FFFF;
  return (digits * 10'000 + (digits >> 32)) & 0xFFFF'FFFF;
}

/// Reads the commonest kind of number, with at most seven digits on either side of the mark and no
/// exponent, in half the instructions of fast_float. Times 1e8 it is a whole number below 2^53, so
/// one division rounds it correctly (Clinger, 1990). Returns null for any other number.
[[gnu::always_inline]] inline const char* scan_short_number(const char* at, const char* end,
                                                            char decimal, double& value) {
  constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
  constexpr std::int64_t scale = 100'000'000;
  if (std::endian::native != std::endian::little || end - at < 16) return nullptr;
  std::int64_t whole = *at - '0';
  for (const char* limit = at++ + 7; is_digit(*at); ++at) {
    if (at == limit) return nullptr;
    whole = whole * 10 + (*at - '0');
  }
  value = static_cast<double>(whole);
  if (*at == decimal) {
    std::uint64_t digits = 0;
    std::memcpy(&digits, ++at, sizeof digits);
    digits ^= each_byte * '0';
    // Adding 0x76 sets the top bit of a byte above 9. Carries spoil only the bytes after it.
    const std::uint64_t others = (digits | (digits + each_byte * 0x76)) & each_byte * 0x80;
    if (others == 0) return nullptr;
    const std::uint64_t kept = ((others & -others) >> 7) - 1;  // The bytes before the first other.
    const auto fraction = static_cast<std::int64_t>(join_digits(digits & kept));
    value = static_cast<double>(whole * scale + fraction) / scale;
    at += static_cast<unsigned>(std::countr_zero(others)) / 8;
  }
  return *at == 'e' || *at == 'E' ? nullptr : at;
}

/// Reads any number that starts with a digit, by fast_float.
const char* scan_long_number(const char* at, const char* end, char decimal, double& value);

}  // namespace detail

/// Reads the plain number at `at`, correctly rounded, and returns its end, or null if there is
/// none. This is the inner loop of the reader: `parse_number` accepts all that it does, and more.
[[gnu::always_inline]] inline const char* scan_number(const char* at, const char* end, char decimal,
                                                      double& value) {
  if (end - at < 2) return nullptr;
  const bool negative = *at == '-';  // Signs in data are random, so no branch depends on them.
  at += negative ? 1 : 0;
  if (!is_digit(*at)) return nullptr;
  double size = 0;
  const char* stop = detail::scan_short_number(at, end, decimal, size);
  if (stop == nullptr) {
    stop = detail::scan_long_number(at, end, decimal, value);
    size = value;
  }
  static constexpr std::array<double, 2> signs = {1, -1};
  value = size * signs[negative ? 1 : 0];
  return stop;
}

/// The value of a trimmed cell without thousands separators.
std::optional<double> parse_number(std::string_view cell, char decimal);

/// The value of a trimmed cell with thousands separators, such as 1,234.5 or 1 234,5.
std::optional<double> parse_grouped_number(std::string_view cell, char decimal);

}  // namespace varsieve::io
