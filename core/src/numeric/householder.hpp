#pragma once

#include <vector>

#include "numeric/matrix.hpp"

namespace varsieve {

/// Householder QR of a matrix in place, one column at a time. It passes over dependent columns
/// and never reorders, so that the earlier of two dependent columns is always the one used.
class Triangulation {
 public:
  /// A column is dependent if earlier ones leave it no longer than `tolerance`.
  Triangulation(Matrix& matrix, double tolerance) : matrix_(matrix), tolerance_(tolerance) {}

  /// Reflects `column` onto the next pivot row, and all later columns with it. Returns false, and
  /// changes nothing, if it is dependent.
  bool take(int column);
  /// Takes `count` columns in turn and returns how many were independent.
  int take(int first, int count);

  int rank() const { return rank_; }
  /// The squared length of what the columns taken leave of a later column.
  double residual(int column) const;

 private:
  Matrix& matrix_;
  double tolerance_;
  int rank_ = 0;
};

/// Makes `triangle` the QR factor of its old self stacked on `block`, which is overwritten.
void absorb_rows(Matrix& triangle, Matrix& block);

/// Scales each column that is not zero to unit length, and returns the lengths that they had.
std::vector<double> normalize(Columns<double> columns, int rows);

/// Replaces `columns` by an orthonormal basis of their span, and returns its size. The basis comes
/// first, and what follows it is spoilt.
int orthonormalize(Columns<double> columns, int rows, double tolerance);

/// Removes from `vector` its part in the span of the orthonormal `basis`, twice if once is not
/// accurate, and adds that part's coordinates to `coordinates`. Returns the length that is left.
/// `vector` is padded, as a column of a `Matrix` is.
double project_out(double* vector, Columns<const double> basis, int rows, double* coordinates);

}  // namespace varsieve
