#include "data/cell_form.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"
#include "data/cell.hpp"

namespace varsieve {
namespace {

template <std::size_t size>
constexpr auto texts(const std::string_view (&list)[size]) {
  return std::to_array(list);
}

constexpr auto spaces = texts({" ", "\u00A0", "\u2009", "\u202F"});
constexpr auto punctuation = texts({".", ",", "'", "’", "．", "，", "\u066B", "\u066C"});
constexpr auto exponents = texts({"e-", "e+", "E-", "E+", "D-", "D+", "e", "E"});
/// Bounds such as <18 and 65+ are left out: they name the bands of ordinary factors.
constexpr auto decorations =
    texts({"-",  "−",  "–",  "－",  "(",   ")",   "'",   "%",   "‰",   "％",  "$",   "€",  "£",
           "¥",  "￥", "₹",  "₩",   "₽", "₺",   "₪",   "¢",   "R$",  "US$", "A$",  "C$", "Rs",
           "kr", "zł", "Kč", "USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD", "AUD"});
constexpr auto ordinal_endings = texts({"st", "nd", "rd", "th"});
constexpr auto months = texts({"january", "february", "march", "april", "may", "june", "july",
                               "august", "september", "october", "november", "december"});
/// In the notation of `shape_of`.
constexpr auto date_shapes =
    texts({"9-9-Y", "9-9-9", "Y-9-9", "9-m-Y", "9-m-9", "9-a-Y", "9a-m-Y", "m-9-Y", "m-9a-Y",
           "Y-m-9", "9mY", "m-Y", "m-9", "9-m", "a-9-m-Y", "a-m-9-Y", "a-m-9", "Ya9a9a"});

bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

bool is_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || !is_ascii(byte);
}

/// Removes one digit: ASCII, full-width, Arabic, Persian or Devanagari.
bool consume_any_digit(std::string_view& text) {
  for (const std::string_view zero : texts({"0", "０", "\u0660", "\u06F0", "\u0966"})) {
    const std::size_t last = zero.size() - 1;
    if (text.size() <= last || !text.starts_with(zero.substr(0, last))) continue;
    if (static_cast<unsigned char>(text[last] - zero[last]) > 9) continue;
    text.remove_prefix(zero.size());
    return true;
  }
  return false;
}

/// Removes digits, with any punctuation, spaces or exponent between them.
bool consume_figure(std::string_view& text) {
  for (bool found = false;; found = true) {
    std::string_view rest = text;
    if (!consume_any(rest, punctuation) && found && !consume_any(rest, spaces)) {
      consume_any(rest, exponents);
    }
    if (!consume_any_digit(rest)) return found;
    text = rest;
  }
}

void consume_decorations(std::string_view& text) {
  while (consume_any(text, decorations) || consume_any(text, spaces)) {
  }
}

/// Whether `text`, which follows a number, reads as a unit. 3rd and 12B are labels.
bool is_unit(std::string_view text) {
  constexpr std::size_t longest_unit = 8;  // mmol/mol
  const bool spaced = consume_any(text, spaces);
  if (text.empty() || text.size() > longest_unit || !is_letter(text.front())) return false;
  if (consume_any(text, ordinal_endings) && text.empty()) return false;
  if (text.ends_with('2') || text.ends_with('3')) text.remove_suffix(1);  // m2
  const auto is_capital = [](char byte) { return byte >= 'A' && byte <= 'Z'; };
  return (spaced || !std::all_of(text.begin(), text.end(), is_capital)) &&
         std::all_of(text.begin(), text.end(), [](char c) { return is_letter(c) || c == '/'; });
}

bool is_month(std::string_view word) {
  const std::string lower = Unicode::ascii_lower_case(word);
  const auto abbreviates = [&](std::string_view month) { return month.starts_with(lower); };
  return word.size() >= 3 && std::any_of(months.begin(), months.end(), abbreviates);
}

/// `text` with Y for four digits, 9 for one or two, N for other runs of digits, m for a month,
/// a for any other word, and - for what dates put between them.
std::string shape_of(std::string_view text) {
  std::string shape;
  while (!text.empty()) {
    const std::size_t letters =
        std::find_if_not(text.begin(), text.end(), is_letter) - text.begin();
    if (letters > 0) {
      shape += is_month(text.substr(0, letters)) ? 'm' : 'a';
      text.remove_prefix(letters);
    } else if (const std::size_t digits = consume_digits(text).size(); digits > 0) {
      shape += digits <= 2 ? '9' : digits == 4 ? 'Y' : 'N';
    } else {
      const bool divides = std::string_view(" ,./-").find(text.front()) != std::string_view::npos;
      if (!divides || !shape.ends_with('-')) shape += divides ? '-' : text.front();
      text.remove_prefix(1);
    }
  }
  return shape;
}

bool is_local_date(std::string_view cell) {
  const std::string shape = shape_of(cell);
  if (shape == "Y-9") return parse_iso_date(concat(cell, "-01")).has_value();  // Not 2019-20.
  if (shape.starts_with("9:9") && shape.find("-9:") == std::string::npos) return true;
  return std::any_of(date_shapes.begin(), date_shapes.end(), [&](std::string_view date) {
    std::string_view rest = shape;
    return consume(rest, date) && (rest.empty() || rest.substr(1).starts_with("9:9"));
  });
}

}  // namespace

CellForm form_of(std::string_view cell) {
  if (is_missing_mark(cell)) return CellForm::missing;
  if (parse_numeral(cell)) return CellForm::numeral;
  if (parse_iso_date(cell)) return CellForm::iso_date;
  if (parse_truth(cell)) return CellForm::truth;
  if (is_local_date(cell)) return CellForm::local_date;

  std::string_view rest = cell;
  if (!consume(rest, "-") && !consume(rest, "−")) consume(rest, "+");
  const std::string_view magnitude = rest;
  consume_decorations(rest);
  const bool starts_bare = rest.size() == magnitude.size();
  const bool starts_in_ascii = !rest.empty() && is_ascii(rest.front());
  if (!consume_figure(rest)) return CellForm::word;
  if (rest.empty() && starts_bare && starts_in_ascii) return CellForm::punctuated;
  const std::string_view ending = rest;
  consume_decorations(rest);
  if (rest.empty()) return CellForm::decorated;
  return is_unit(ending) ? CellForm::quantity : CellForm::word;
}

}  // namespace varsieve
