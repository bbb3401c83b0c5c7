#pragma once

#include <string_view>
#include <vector>

#include "base/job.hpp"
#include "io/table_layout.hpp"
#include "io/text_blocks.hpp"
#include "varsieve/dataset.hpp"

namespace varsieve::io {

/// Parses the body of a table on all threads, straight into the memory that the columns keep.
Dataset read_columns(std::string_view text, const std::vector<TextBlock>& blocks,
                     const Layout& layout, const ReadOptions& options, Job& job);

}  // namespace varsieve::io
