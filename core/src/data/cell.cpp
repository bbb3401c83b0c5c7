#include "data/cell.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>

#include "base/constants.hpp"

namespace varsieve {
namespace {

constexpr std::string_view no_break_space = "\u00A0";
constexpr std::string_view minus_sign = "\u2212";
constexpr double seconds_per_day = 86'400;

/// Matched letter for letter: Na is sodium, and None and "-" are common levels.
constexpr auto missing_marks = std::to_array<std::string_view>(
    {"",        "NA",      "na",    "N/A",    "n/a",   "N.A.",   "n.a.",    "NaN",    "nan",
     "NAN",     "-nan",    "NaT",   "<NA>",   "NULL",  "null",   "\\N",     ".",      "#N/A",
     "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"});

constexpr auto infinities =
    std::to_array<std::string_view>({"Inf", "inf", "INF", "Infinity", "infinity"});

bool is_space(char byte) {
  return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

std::optional<double> parse_unsigned(std::string_view text) {
  if (text.empty()) return {};
  if (!is_digit(text.front()) && text.front() != '.') {
    if (std::find(infinities.begin(), infinities.end(), text) == infinities.end()) return {};
    return infinity;
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (end != text.data() + text.size()) return {};
  if (error != std::errc::result_out_of_range) return value;
  const bool has_exponent = text.find_first_of("eE") != std::string_view::npos;
  const bool tiny = has_exponent ? text.find('-') != std::string_view::npos
                                 : text[text.find_first_not_of('0')] == '.';
  return tiny ? 0 : infinity;
}

/// Takes exactly `width` digits into `value`, which may not exceed `most`.
bool consume_field(std::string_view& text, std::size_t width, int most, int& value) {
  std::string_view field = text.substr(0, width);
  if (consume_digits(field).size() != width) return false;
  std::from_chars(text.data(), text.data() + width, value);
  text.remove_prefix(width);
  return value <= most;
}

/// Seconds by which a zone such as Z or +01:00 is ahead of UTC.
std::optional<double> parse_zone(std::string_view text) {
  consume(text, " ");
  if (text.empty() || text == "Z" || text == "UTC") return 0;
  const bool behind = consume(text, "-");
  int hours = 0;
  int minutes = 0;
  if ((!behind && !consume(text, "+")) || !consume_field(text, 2, 23, hours)) return {};
  if ((consume(text, ":") || !text.empty()) && !consume_field(text, 2, 59, minutes)) return {};
  if (!text.empty()) return {};
  return (behind ? -60 : 60) * (60 * hours + minutes);
}

/// Seconds from midnight UTC to a time with an optional zone.
std::optional<double> parse_time(std::string_view text) {
  int hours = 0;
  int minutes = 0;
  int seconds = 0;
  double fraction = 0;
  if (!consume_field(text, 2, 24, hours) || !consume(text, ":") ||
      !consume_field(text, 2, 59, minutes)) {
    return {};
  }
  if (consume(text, ":")) {
    if (!consume_field(text, 2, 60, seconds)) return {};  // 60 is a leap second.
    const char* point = text.data();
    if (consume(text, ".") && consume_digits(text).empty()) return {};
    std::from_chars(point, text.data(), fraction);
  }
  const std::optional<double> zone = parse_zone(text);
  if (!zone) return {};
  return 3600 * hours + 60 * minutes + seconds - *zone + fraction;
}

}  // namespace

std::string_view trimmed(std::string_view cell) {
  while (!cell.empty()) {
    if (is_space(cell.front())) {
      cell.remove_prefix(1);
    } else if (is_space(cell.back())) {
      cell.remove_suffix(1);
    } else if (cell.ends_with(no_break_space)) {
      cell.remove_suffix(no_break_space.size());
    } else if (!consume(cell, no_break_space)) {
      break;
    }
  }
  return cell;
}

bool is_missing_mark(std::string_view cell) {
  return std::find(missing_marks.begin(), missing_marks.end(), cell) != missing_marks.end();
}

std::optional<double> parse_numeral(std::string_view cell) {
  const bool negative = consume(cell, "-") || consume(cell, minus_sign);
  if (!negative) consume(cell, "+");
  const std::optional<double> size = parse_unsigned(cell);
  if (!size) return {};
  return negative ? -*size : *size;
}

std::optional<double> parse_iso_date(std::string_view cell) {
  int year = 0;
  int month = 0;
  int day = 0;
  if (!consume_field(cell, 4, 9999, year) || !consume(cell, "-") ||
      !consume_field(cell, 2, 12, month) || !consume(cell, "-") ||
      !consume_field(cell, 2, 31, day)) {
    return {};
  }
  const std::chrono::year_month_day date = std::chrono::year{year} / month / day;
  if (!date.ok()) return {};
  const auto days = static_cast<double>(std::chrono::sys_days{date}.time_since_epoch().count());
  if (cell.empty()) return days;
  if (!consume(cell, "T") && !consume(cell, " ")) return {};
  const std::optional<double> seconds = parse_time(cell);
  if (!seconds) return {};
  return days + *seconds / seconds_per_day;
}

std::optional<double> parse_truth(std::string_view cell) {
  if (cell == "TRUE" || cell == "True" || cell == "true") return 1;
  if (cell == "FALSE" || cell == "False" || cell == "false") return 0;
  return {};
}

}  // namespace varsieve
