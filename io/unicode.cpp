#include "io/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace varsieve::io {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string normalized(std::string_view text, int extra_options) {
  const auto options = utf8proc_option_t(UTF8PROC_STABLE | UTF8PROC_COMPOSE | extra_options);
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(bytes_of(text), std::ssize(text), &result, options);
  const std::unique_ptr<void, decltype(&std::free)> owner(result, std::free);
  if (size < 0) return std::string(text);
  return {result, result + size};
}

/// A cluster, such as a letter with accents or joined emoji, is as wide as its widest part.
std::size_t terminal_width(std::string_view text) {
  std::size_t total = 0;
  int cluster = 0;
  utf8proc_int32_t previous = 0;
  utf8proc_int32_t state = 0;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
    if (length < 0) code = U'\uFFFD';  // What a terminal shows in its place.
    text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
    if (utf8proc_grapheme_break_stateful(previous, code, &state)) {
      total += cluster;
      cluster = 0;
    }
    cluster = std::max(cluster, utf8proc_charwidth(code));
    previous = code;
  }
  return total + cluster;
}

}  // namespace

Unicode unicode() {
  return {.compose = [](std::string_view text) { return normalized(text, 0); },
          .fold = [](std::string_view text) { return normalized(text, UTF8PROC_CASEFOLD); },
          .width = terminal_width};
}

}  // namespace varsieve::io
