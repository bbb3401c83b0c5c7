#pragma once

#include <array>

#include "numeric/matrix.hpp"

namespace varsieve {

/// Log determinants closer than this are tied. It is far above rounding error, so that a search
/// takes the same way on every processor.
inline constexpr double log_det_tolerance = 1e-8;

/// `prior` + X'X, for the model matrix X. Only its upper triangle is right.
Matrix information_of(Matrix prior, const Matrix& columns);
/// From the upper triangle. It is minus infinity for a singular matrix.
double log_det_of(Matrix information);

/// The inverse V of an information matrix, kept up to date as runs are exchanged. Vectors are
/// padded columns of a `Matrix`.
class Information {
 public:
  /// V changes by `factor` times the outer product of `vector`.
  struct Change {
    const double* vector;
    double factor;
  };

  /// Factorizes `information` + `ridge` I. Returns false if that is singular.
  bool reset(Matrix information, double ridge);

  double log_det() const { return log_det_; }
  const Matrix& inverse() const { return inverse_; }
  /// The outer products of its columns add up to V as it was when last reset.
  const Matrix& root() const { return root_; }
  /// out = V x
  void multiply(double* out, const double* x) const;

  /// Replaces the row x by z, given V x and V z. The changes returned point to those two vectors,
  /// of which the first is overwritten.
  std::array<Change, 2> exchange(const double* x, double* v_x, const double* z, const double* v_z);

 private:
  Matrix inverse_;
  Matrix root_;
  double log_det_ = 0;
};

}  // namespace varsieve
