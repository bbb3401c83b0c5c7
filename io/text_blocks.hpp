#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/job.hpp"

namespace varsieve::io {

/// A place in a text.
struct Position {
  std::size_t offset = 0;
  std::size_t line = 1;
};

/// Whole lines of a text, from `begin` up to `end`.
struct TextBlock {
  Position begin;
  Position end;
};

/// Line ends are LF, CR LF or CR, in any mixture.
std::size_t count_line_ends(std::string_view text);

/// The offset of the first line that starts after `offset`, or the size of `text`.
std::size_t next_line(std::string_view text, std::size_t offset);

/// Cuts `text` into pieces of work that do not depend on the number of threads, numbers their lines
/// and checks that they are UTF-8.
std::vector<TextBlock> split_into_blocks(std::string_view text, Job& job,
                                         std::size_t first_line = 1);

}  // namespace varsieve::io
