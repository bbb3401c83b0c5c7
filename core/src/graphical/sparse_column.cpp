#include "graphical/sparse_column.hpp"

namespace varsieve {

std::vector<SparseColumn> without_zeros(const Matrix& matrix) {
  std::vector<SparseColumn> columns(matrix.cols());
  for (int j = 0; j < matrix.cols(); ++j) {
    for (int i = 0; i < matrix.rows(); ++i) {
      if (matrix(i, j) != 0) columns[j].push_back({i, matrix(i, j)});
    }
  }
  return columns;
}

SparseMatrix in_own_units(std::span<const SparseColumn> precision,
                          std::span<const double> deviations, std::vector<std::string> names) {
  SparseMatrix matrix{std::move(names)};
  for (std::size_t j = 0; j < precision.size(); ++j) {
    for (const auto& [row, value] : precision[j]) {
      matrix.rows.push_back(row);
      matrix.values.push_back(value / (deviations[row] * deviations[j]));
    }
    matrix.starts.push_back(static_cast<int>(matrix.rows.size()));
  }
  return matrix;
}

}  // namespace varsieve
