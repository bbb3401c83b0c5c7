#pragma once

#include <span>
#include <string>
#include <vector>

#include "numeric/matrix.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

struct SparseEntry {
  int row = 0;
  double value = 0;
};

/// The cells of a column that are not zero, by increasing row.
using SparseColumn = std::vector<SparseEntry>;

inline double sparse_dot(const SparseColumn& column, const double* dense) {
  double sum = 0;
  for (const auto& [row, value] : column) sum += value * dense[row];
  return sum;
}

std::vector<SparseColumn> without_zeros(const Matrix& matrix);

/// A precision matrix in the variables' own units, from that of their correlations.
SparseMatrix in_own_units(std::span<const SparseColumn> precision,
                          std::span<const double> deviations, std::vector<std::string> names);

}  // namespace varsieve
