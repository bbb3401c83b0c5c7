#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "numeric/matrix.hpp"

namespace varsieve {

/// Columns rounded to 16 bits. A product with all of them is limited by memory, so at a quarter of
/// the size it is several times faster, and its error has a bound.
class CoarseMatrix {
 public:
  CoarseMatrix(int rows, int cols);

  /// `values` has at most unit length. Threads may set different columns at once.
  void set(int column, const double* values);
  /// Sets the product of each column with `vector`, and a bound on its error.
  void multiply(const double* vector, std::span<double> products, std::span<double> errors,
                int threads) const;

 private:
  int rows_;
  /// Holds the words, four rows to a cell, for the sake of its alignment and its huge pages.
  Matrix storage_;
  /// What one step of each column's integers stands for.
  std::vector<double> steps_;
};

}  // namespace varsieve
