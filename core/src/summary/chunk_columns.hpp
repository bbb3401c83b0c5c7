#pragma once

#include "data/frame.hpp"
#include "summary/contents.hpp"

namespace varsieve::pooling {

/// The columns of a chunk, interpreted.
struct ChunkColumns {
  /// Those whose weight is not zero.
  RowSet rows;
  /// For each column: its numbers, logged if they are to be, or indices into its levels.
  std::vector<Column> cells;
  std::vector<Extent> extents = {};
  std::vector<Profile> profiles = {};
};

/// Throws `InputError` at a cell that no later chunk could make good.
ChunkColumns read_chunk(const Dataset& chunk, const Contents& earlier, Job& job);

}  // namespace varsieve::pooling
