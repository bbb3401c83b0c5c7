#pragma once

#include <span>

#include "numeric/matrix.hpp"

namespace varsieve {

/// Replaces a symmetric matrix, given by its upper triangle, by the upper triangular R with R'R
/// equal to it. Returns false, leaving it spoilt, at a squared pivot not above `least_pivot`.
bool cholesky(Matrix& matrix, double least_pivot);

/// Solves R x = b in place, for the leading upper triangle of `factor` that fits `b`.
void solve_upper(const Matrix& factor, std::span<double> b);
/// Solves R'x = b likewise.
void solve_upper_transposed(const Matrix& factor, std::span<double> b);

/// The transposed inverse of the leading `size` by `size` upper triangle of `factor`. Its Gram
/// matrix is the inverse of R'R.
Matrix inverse_transposed(const Matrix& factor, int size);

}  // namespace varsieve
