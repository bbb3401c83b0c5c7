#pragma once

#include <string>
#include <vector>

#include "base/job.hpp"
#include "varsieve/dataset.hpp"

namespace varsieve::io {

struct ReadOptions {
  /// Columns to return as text even if they hold numbers, so that "007" stays as written.
  std::vector<std::string> text_columns = {};
};

/// Reads a delimited text file, or standard input if `path` is "-". Notes go to `job`.
Dataset read_table(const std::string& path, const ReadOptions& options, Job& job);

}  // namespace varsieve::io
