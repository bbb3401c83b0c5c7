#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace varsieve {
namespace {

std::string written(double value, auto... format) {
  if (std::isnan(value)) return "NA";
  if (std::isinf(value)) return value > 0 ? "Inf" : "-Inf";
  std::array<char, 400> buffer{};  // The largest double has 309 digits before the point.
  const auto result = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...);
  return {buffer.data(), result.ptr};
}

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

/// The length of the control code that starts `text`, or 0: C0, DEL, C1, and the marks that
/// reverse the direction of the rest of a line.
std::size_t control_length(std::string_view text) {
  const auto byte = [&](std::size_t i) {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
  };
  if (byte(0) < 0x20 || byte(0) == 0x7F) return 1;
  if (byte(0) == 0xC2 && byte(1) >= 0x80 && byte(1) <= 0x9F) return 2;
  const bool embeds = byte(1) == 0x80 && byte(2) >= 0xA8 && byte(2) <= 0xAE;
  const bool isolates = byte(1) == 0x81 && byte(2) >= 0xA6 && byte(2) <= 0xA9;
  return byte(0) == 0xE2 && (embeds || isolates) ? 3 : 0;
}

/// Edits between two texts, a swap of neighbours counting as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string significant(double value, int digits) {
  return written(value, std::chars_format::general, digits);
}

std::string fixed(double value, int decimals) {
  return written(value, std::chars_format::fixed, decimals);
}

std::string shortest(double value) {
  const bool whole = value == std::trunc(value) && std::abs(value) < 1e15;
  return whole ? fixed(value + 0.0, 0) : written(value);  // 100000, not 1e+05; 0, not -0.
}

std::string printable(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string out;
  while (!text.empty()) {
    const std::size_t length = control_length(text);
    if (length == 0) out += text.front();
    for (const unsigned char byte : text.substr(0, length)) {
      out += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return out;
}

std::string quote(std::string_view text) {
  std::size_t end = std::min<std::size_t>(text.size(), 100);
  while (end > 0 && end < text.size() && continues_character(text[end])) --end;
  return concat("\"", printable(text.substr(0, end)), end < text.size() ? "...\"" : "\"");
}

std::string count_of(std::size_t count, std::string_view noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string out;
  for (const std::string& part : parts) {
    if (&part != parts.data()) out += separator;
    out += part;
  }
  return out;
}

std::vector<std::string> split_at(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char byte : text) {
    if (byte == separator) {
      parts.emplace_back();
    } else {
      parts.back() += byte;
    }
  }
  return parts;
}

std::string in_words(std::span<const std::string> parts, std::size_t most) {
  if (parts.size() < 2) return join(parts, "");
  if (parts.size() > most) {
    return concat(join(parts.first(most), ", "), " and ", parts.size() - most, " more");
  }
  return concat(join(parts.first(parts.size() - 1), ", "), " and ", parts.back());
}

std::string suggestion(std::string_view given, std::span<const std::string> known) {
  constexpr std::size_t compared_bytes = 64;  // Keeps the quadratic comparison quick.
  const std::string wanted = Unicode::ascii_lower_case(given.substr(0, compared_bytes));
  const std::string* nearest = nullptr;
  const std::size_t dashes = wanted.starts_with("--") ? 2 : 0;  // Every flag has those.
  std::size_t least = (wanted.size() - dashes) / 2 + 2;
  for (const std::string& name : known) {
    const std::string candidate = Unicode::ascii_lower_case(name.substr(0, compared_bytes));
    std::size_t distance = edit_distance(wanted, candidate);
    if (distance >= std::max(wanted.size(), candidate.size())) continue;  // Nothing in common.
    if (candidate.starts_with(wanted)) distance = std::min<std::size_t>(distance, 2);
    if (distance < least) {
      least = distance;
      nearest = &name;
    }
  }
  return nearest == nullptr ? "" : concat(" Did you mean ", quote(*nearest), "?");
}

std::string spell_option(OptionStyle style, std::string_view name, std::string_view value) {
  const auto only = [&](std::string_view allowed) {
    return value.find_first_not_of(allowed) == std::string_view::npos;
  };
  if (style == OptionStyle::keyword) {
    return concat(name, "=", only("0123456789.") ? std::string(value) : quote(value));
  }
  std::string flag = concat(name.size() == 1 ? "-" : "--", name);
  std::replace(flag.begin(), flag.end(), '_', '-');
  if (value.empty()) return flag;
  const bool plain = only("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.:-");
  return concat(flag, " ", plain ? std::string(value) : quote(value));
}

std::string Unicode::unchanged(std::string_view text) {
  return std::string(text);
}

std::string Unicode::ascii_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::size_t Unicode::code_points(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), continues_character);
}

}  // namespace varsieve
