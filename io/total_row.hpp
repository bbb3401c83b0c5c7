#pragma once

#include <vector>

#include "base/job.hpp"
#include "varsieve/dataset.hpp"

namespace varsieve::io {

/// Of the numbers in a column.
struct ColumnTotal {
  double sum = 0;
  double sizes = 0;
  double count = 0;

  /// Takes in its first `rows` cells.
  void add(const Column& column, std::size_t rows);
};

/// Leaves out a last row that is labelled as a total or mean, and is one. Notes it either way.
/// `earlier` has a total for each column of any rows that came before `data`.
void drop_total_row(Dataset& data, std::vector<ColumnTotal> earlier, Job& job);

}  // namespace varsieve::io
