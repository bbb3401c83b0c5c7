#include "io/text_blocks.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/table_error.hpp"

namespace varsieve::io {
namespace {

/// Small enough to stay in cache between the two checks, large enough to be worth a thread.
constexpr std::size_t block_bytes = 1 << 18;

using ByteLanes __attribute__((vector_size(16), aligned(1), may_alias)) = std::int8_t;
constexpr std::size_t byte_lanes = sizeof(ByteLanes);

ByteLanes bytes_at(const char* first) {
  return *reinterpret_cast<const ByteLanes*>(first);
}

/// Of counts that are none of them negative.
std::size_t sum_of(ByteLanes counts) {
  std::size_t sum = 0;
  for (std::size_t lane = 0; lane < byte_lanes; ++lane)
    sum += static_cast<std::uint8_t>(counts[lane]);
  return sum;
}

/// Whether `text` is ASCII without NUL: as signed bytes, all are above zero.
bool is_plain_ascii(std::string_view text) {
  ByteLanes others = {};
  for (; text.size() >= byte_lanes; text.remove_prefix(byte_lanes))
    others |= bytes_at(text.data()) < 1;
  return sum_of(others & 1) == 0 &&
         std::ranges::all_of(text, [](char byte) { return static_cast<std::int8_t>(byte) > 0; });
}

/// The offset of the first byte that is not UTF-8, or is NUL, as half the bytes of UTF-16 are.
std::optional<std::size_t> find_invalid_byte(std::string_view text) {
  if (is_plain_ascii(text)) return {};
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  for (std::ptrdiff_t i = 0, length = 0; i < std::ssize(text); i += length) {
    utf8proc_int32_t code = bytes[i];
    length = code < 0x80 ? 1 : utf8proc_iterate(bytes + i, std::ssize(text) - i, &code);
    if (length < 0 || code == 0) return i;
  }
  return {};
}

}  // namespace

std::size_t count_line_ends(std::string_view text) {
  constexpr int most_steps = 127;  // So that each lane's count fits its byte.
  std::size_t total = 0;
  while (text.size() > byte_lanes) {
    ByteLanes counts = {};
    for (int step = 0; step < most_steps && text.size() > byte_lanes; ++step) {
      const ByteLanes bytes = bytes_at(text.data());
      // True is -1 in a vector.
      counts -= (bytes == '\n') | ((bytes == '\r') & (bytes_at(text.data() + 1) != '\n'));
      text.remove_prefix(byte_lanes);
    }
    total += sum_of(counts);
  }
  for (; !text.empty(); text.remove_prefix(1))
    total += text[0] == '\n' || (text[0] == '\r' && !text.starts_with("\r\n")) ? 1 : 0;
  return total;
}

std::size_t next_line(std::string_view text, std::size_t offset) {
  constexpr std::size_t window = 4096;  // Bounds the search for the line end that is not in use.
  for (std::size_t start = offset; start < text.size(); start += window) {
    if (start - offset > line_limit) refuse_long_line();
    const std::string_view part = text.substr(start, window);
    const std::size_t found = std::min(part.find('\n'), part.find('\r'));
    if (found == std::string_view::npos) continue;
    return start + found + (text.substr(start + found).starts_with("\r\n") ? 2 : 1);
  }
  return text.size();
}

std::vector<TextBlock> split_into_blocks(std::string_view text, Job& job, std::size_t first_line) {
  std::vector<TextBlock> blocks;
  for (std::size_t offset = 0; offset < text.size(); offset = blocks.back().end.offset) {
    blocks.push_back({{offset}, {next_line(text, offset + block_bytes)}});
  }
  std::vector<std::size_t> lines(blocks.size());
  const auto survey = [&](std::size_t i) {
    const std::size_t begin = blocks[i].begin.offset;
    const std::string_view block = text.substr(begin, blocks[i].end.offset - begin);
    lines[i] = count_line_ends(block) + (block.ends_with('\n') || block.ends_with('\r') ? 0 : 1);
    const std::optional<std::size_t> invalid = find_invalid_byte(block);
    if (!invalid) return;
    throw TableError(
        count_line_ends(text.substr(0, begin + *invalid)) + first_line,
        concat(block[*invalid] == '\0' ? "a NUL byte is not text" : "the text is not UTF-8",
               ". Save the file as UTF-8, or name its encoding, as in ",
               job.option("encoding", "windows-1252"), " or ", job.option("encoding", "UTF-16"),
               "."));
  };
  parallel_for(blocks.size(), job.threads(), survey, [&] { job.check_interrupt(); });
  for (std::size_t i = 0, line = first_line; i < blocks.size(); ++i) {
    blocks[i].begin.line = line;
    blocks[i].end.line = line += lines[i];
  }
  return blocks;
}

}  // namespace varsieve::io
