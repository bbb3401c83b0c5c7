#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "base/job.hpp"

namespace varsieve::io {

/// Bytes in one line: room for the most columns allowed, at 64 bytes each.
inline constexpr std::size_t line_limit = std::size_t{64} << 20;
/// Bytes of text that come from a pipe, gzip or another encoding, and so are held in memory.
inline constexpr std::size_t held_text_limit = std::size_t{8} << 30;

struct Bytes {
  std::string_view view;
  /// Keeps `view` alive.
  std::shared_ptr<const void> owner;
};

/// The contents of a file, or of standard input if `path` is "-".
Bytes read_bytes(const std::string& path, Job& job);

/// The contents of one or more gzip members.
Bytes gunzip(std::string_view packed, Job& job);

/// `text` converted from an encoding that iconv knows.
Bytes to_utf8(std::string_view text, const std::string& encoding, Job& job);

[[noreturn]] void refuse_long_line();

}  // namespace varsieve::io
