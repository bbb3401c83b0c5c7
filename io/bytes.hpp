#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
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

/// Writes the next bytes of something, up to `room` of them, and returns how many: 0 at its end.
using Source = std::function<std::size_t(char* out, std::size_t room)>;

/// Of a file, or of standard input if `path` is "-".
Source source_of_file(const std::string& path);
/// `bytes` must outlive the source.
Source source_of_bytes(std::string_view bytes);
/// The contents of one or more gzip members.
Source gunzip(Source packed);
/// `text` converted from an encoding that iconv knows.
Source to_utf8(Source text, const std::string& encoding, const Job& job);

/// Fills `out` unless the source ends first, and returns the count.
std::size_t read_fully(const Source& source, char* out, std::size_t room);
/// Up to `count` of the first bytes, which `source` will give again.
std::string peek(Source& source, std::size_t count);
Bytes drain(const Source& source, Job& job);

/// Unset for a pipe, which can be read only once.
std::optional<std::size_t> size_of_file(const std::string& path);

[[noreturn]] void refuse_long_line();

}  // namespace varsieve::io
