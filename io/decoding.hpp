#pragma once

#include "io/bytes.hpp"
#include "io/table_reader.hpp"

namespace varsieve::io {

/// Replaces `source` by its text in UTF-8, and returns whether that differs from its bytes. Throws
/// at a format that is not text.
bool decode(Source& source, const ReadOptions& options, const Job& job);

}  // namespace varsieve::io
