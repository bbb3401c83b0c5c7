#include "numeric/triangular.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/kernels.hpp"

namespace varsieve {

bool cholesky(Matrix& matrix, double least_pivot) {
  const int size = matrix.cols();
  for (int j = 0; j < size; ++j) {
    double* column = matrix.col(j);
    solve_upper_transposed(matrix, {column, column + j});
    const double pivot = column[j] - dot(column, column, j);
    if (!(pivot > least_pivot)) return false;
    column[j] = std::sqrt(pivot);
    std::fill(column + j + 1, column + size, 0.0);
  }
  return true;
}

void solve_upper(const Matrix& factor, std::span<double> b) {
  for (int j = static_cast<int>(b.size()) - 1; j >= 0; --j) {
    b[j] /= factor(j, j);
    add_scaled(b.data(), -b[j], factor.col(j), j);
  }
}

void solve_upper_transposed(const Matrix& factor, std::span<double> b) {
  for (int j = 0; j < std::ssize(b); ++j) {
    b[j] = (b[j] - dot(factor.col(j), b.data(), j)) / factor(j, j);
  }
}

Matrix inverse_transposed(const Matrix& factor, int size) {
  Matrix inverse(size, size);
  // Row by row, so that the products within a row do not wait for one another.
  for (int i = 0; i < size; ++i) {
    const double reciprocal = 1 / factor(i, i);
    for (int j = 0; j < i; ++j) {
      inverse(i, j) = -dot(factor.col(i) + j, inverse.col(j) + j, i - j) * reciprocal;
    }
    inverse(i, i) = reciprocal;
  }
  return inverse;
}

}  // namespace varsieve
