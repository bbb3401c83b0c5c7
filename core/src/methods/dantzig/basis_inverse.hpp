#pragma once

#include <span>
#include <vector>

#include "numeric/matrix.hpp"

namespace varsieve {

/// The inverse of a square matrix whose rows and columns come, go and are exchanged, in quadratic
/// time for each change. A row or column that is removed is replaced by the last.
class BasisInverse {
 public:
  explicit BasisInverse(bool may_hurry) : may_hurry_(may_hurry) {}

  int size() const { return size_; }
  const double* column(int index) const { return inverse_.col(index); }
  /// Solves M x = b, and M'x = b.
  std::vector<double> solve(std::span<const double> b) const { return solve(b, false); }
  std::vector<double> solve_transposed(std::span<const double> b) const { return solve(b, true); }
  /// For a pivot: one product with the inverse, if haste is allowed and the last full solve found
  /// that good enough.
  std::vector<double> solve_quickly(std::span<const double> b, bool transposed) const;

  /// In these two, `parts` is `solve_transposed(row)`, which a pivot has already.
  void grow(std::span<const double> row, std::span<const double> column, double corner,
            std::vector<double> parts);
  void replace_row(int index, std::span<const double> row, std::span<const double> parts);
  /// These two keep `solution` one for the equations that remain. It keeps its length.
  void replace_column(int index, std::span<const double> column, std::span<double> solution);
  void shrink(int row, int column, std::span<double> solution);

 private:
  std::vector<double> solve(std::span<const double> b, bool transposed) const;
  /// Inverts the matrix afresh every so often, before the errors of updates build up.
  void count_change();

  bool may_hurry_;
  int size_ = 0;
  int changes_ = 0;
  mutable bool is_accurate_ = false;
  Matrix matrix_;
  Matrix inverse_;
};

}  // namespace varsieve
