#pragma once

#include "varsieve/value.hpp"

namespace varsieve {

/// A symmetric matrix as a list of its rows, zeros included.
inline List dense_rows(const SparseMatrix& matrix) {
  List rows;
  for (std::size_t j = 0; j < matrix.row_names.size(); ++j) {
    std::vector<double> row(matrix.row_names.size());
    for (int i = matrix.starts[j]; i < matrix.starts[j + 1]; ++i)
      row[matrix.rows[i]] = matrix.values[i];
    rows.emplace_back(std::move(row));
  }
  return rows;
}

}  // namespace varsieve
