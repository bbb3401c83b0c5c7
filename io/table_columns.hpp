#pragma once

#include <string_view>
#include <vector>

#include "base/job.hpp"
#include "io/table_layout.hpp"
#include "io/text_blocks.hpp"
#include "varsieve/dataset.hpp"

namespace varsieve::io {

struct ParsedRows {
  Dataset table;
  /// Where the next row may start. This is past the last block if a quoted cell ran over it.
  Position end;
};

/// Parses the body of a table on all threads, straight into the memory that the columns keep.
ParsedRows read_columns(std::string_view text, const std::vector<TextBlock>& blocks,
                        const Layout& layout, const ReadOptions& options, Job& job);

}  // namespace varsieve::io
