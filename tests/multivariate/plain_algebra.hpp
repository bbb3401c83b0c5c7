// Textbook matrix algebra in extended precision, which shares no code with the library.
#pragma once

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "support/simulation.hpp"

namespace varsieve::testing {

/// By columns.
using Grid = std::vector<std::vector<long double>>;

inline Grid zeros(std::size_t size) {
  return {size, std::vector<long double>(size)};
}

inline Grid dense(const SparseMatrix& matrix) {
  Grid grid = zeros(matrix.row_names.size());
  for (std::size_t j = 0; j < grid.size(); ++j) {
    for (int i = matrix.starts[j]; i < matrix.starts[j + 1]; ++i)
      grid[j][matrix.rows[i]] = matrix.values[i];
  }
  return grid;
}

inline Dataset as_table(const Grid& grid, const std::string& prefix = "v") {
  Dataset table;
  for (const auto& column : grid) {
    table.columns.push_back(Column::numbers(prefix + std::to_string(table.columns.size() + 1),
                                            {column.begin(), column.end()}));
  }
  return table;
}

/// Sweeps a symmetric matrix on one pivot, and returns the pivot.
inline long double sweep(Grid& grid, std::size_t k) {
  const long double pivot = grid[k][k];
  for (std::size_t j = 0; j < grid.size(); ++j) {
    for (std::size_t i = 0; i < grid.size(); ++i) {
      if (i != k && j != k) grid[j][i] -= grid[k][i] * grid[j][k] / pivot;
    }
  }
  for (std::size_t j = 0; j < grid.size(); ++j) grid[j][k] = grid[k][j] /= pivot;
  grid[k][k] = -1 / pivot;
  return pivot;
}

/// Inverts a symmetric matrix and returns its log determinant, or NaN at a negative pivot.
inline double invert(Grid& grid) {
  long double log_determinant = 0;
  for (std::size_t k = 0; k < grid.size(); ++k) log_determinant += std::log(sweep(grid, k));
  for (auto& column : grid) {
    for (long double& cell : column) cell = -cell;
  }
  return static_cast<double>(log_determinant);
}

/// With divisor n.
inline Grid covariance_of(std::vector<Vector> columns) {
  const auto rows = static_cast<long double>(columns[0].size());
  for (Vector& column : columns) {
    long double mean = 0;
    for (const double cell : column) mean += cell / rows;
    for (double& cell : column) cell -= static_cast<double>(mean);
  }
  Grid grid = zeros(columns.size());
  for (std::size_t j = 0; j < grid.size(); ++j) {
    for (std::size_t i = 0; i <= j; ++i) {
      for (std::size_t row = 0; row < columns[i].size(); ++row)
        grid[j][i] += columns[i][row] / rows * columns[j][row];
      grid[i][j] = grid[j][i];
    }
  }
  return grid;
}

/// Columns that each lean on the one before, and have scales from 1 to `largest_scale`.
inline std::vector<Vector> chained_noise(Simulation& simulation, int count, double lean,
                                         int largest_scale = 1) {
  std::vector<Vector> columns;
  Vector last = simulation.noise();
  for (int j = 0; j < count; ++j) {
    last = plus(simulation.noise(std::sqrt(1 - lean * lean)), last, lean);
    columns.push_back(plus(Vector(last.size()), last, simulation.integer(1, largest_scale)));
  }
  return columns;
}

}  // namespace varsieve::testing
