#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/job.hpp"
#include "io/number_format.hpp"
#include "io/table_reader.hpp"
#include "io/text_blocks.hpp"

namespace varsieve::io {

/// All that is needed to read any run of a table's rows.
struct Layout {
  char separator = ',';
  NumberFormat numbers = {};
  std::vector<std::string> names = {};
  /// The line that sets the number of columns.
  std::size_t header_line = 1;
  /// Where the rows of data start.
  Position body = {};
};

/// Works out from the start of `text` whatever `options` leave open.
Layout find_layout(std::string_view text, const ReadOptions& options, Job& job);

}  // namespace varsieve::io
