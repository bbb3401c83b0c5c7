#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "varsieve/context.hpp"

namespace varsieve {

/// `value` to so many significant digits, whatever the locale.
std::string significant(double value, int digits);
/// `value` to so many decimal places.
std::string fixed(double value, int decimals);
/// The shortest text that reads back as `value`.
std::string shortest(double value);

/// Users' text with control codes written as escapes, so that it cannot steer a terminal.
std::string printable(std::string_view text);
/// Users' text for a message: printable, in quotes, and cut short if it is very long.
std::string quote(std::string_view text);

/// "1 row", "2 rows".
std::string count_of(std::size_t count, std::string_view noun);
std::string join(std::span<const std::string> parts, std::string_view separator);
/// The parts between separators, empty ones too.
std::vector<std::string> split_at(std::string_view text, char separator);
/// "a, b and c", or "a, b, c and 40 more" past `most`.
std::string in_words(std::span<const std::string> parts, std::size_t most = 8);

/// ` Did you mean "price"?` if one of `known` is close to `given`, and nothing otherwise.
std::string suggestion(std::string_view given, std::span<const std::string> known);

/// An option as the user would type it, with a value if one is given.
std::string spell_option(OptionStyle style, std::string_view name, std::string_view value = {});

namespace detail {
inline void append(std::string& out, std::string_view part) {
  out += part;
}
inline void append(std::string& out, std::integral auto part) {
  out += std::to_string(part);
}
inline void append(std::string& out, double part) {
  out += significant(part, 6);
}
}  // namespace detail

/// Texts and numbers, end to end.
std::string concat(const auto&... parts) {
  std::string out;
  (detail::append(out, parts), ...);
  return out;
}

}  // namespace varsieve
