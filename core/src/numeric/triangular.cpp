#include "numeric/triangular.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

/// So many rows of a triangle are found together, so that the work on earlier rows is one product.
constexpr int band = 8;

/// What is left of x[row], in solving R'x = b, once the band's rows from `first` are taken off.
double left_of(const Matrix& factor, int first, int row, const double* x) {
  const double* column = factor.col(row);
  double cell = x[row];
  for (int k = first; k < row; ++k) cell -= column[k] * x[k];
  return cell;
}

/// Takes off a band of rows of `x` what the rows from `top` to the band account
/// for.
void remove_earlier_rows(const Matrix& factor, int top, int first, int end, Columns<double> x,
                         Matrix& negated) {
  if (first == top) return;
  negated.reshape(first - top, end - first);
  for (int i = first; i < end; ++i)
    standardize(negated.col(i - first), factor.col(i) + top, first - top, 0, 0, -1);
  add_cross_products({x.first + first, x.stride, x.count}, negated.columns(),
                     {x.first + top, x.stride, x.count}, first - top);
}

}  // namespace

bool cholesky(Matrix& matrix, double least_pivot) {
  const int size = matrix.cols();
  Matrix scratch;
  for (int first = 0; first < size; first += band) {
    const int end = std::min(first + band, size);
    remove_earlier_rows(matrix, 0, first, end, matrix.columns(first, size - first), scratch);
    for (int i = first; i < end; ++i) {
      const double pivot = left_of(matrix, first, i, matrix.col(i));
      if (!(pivot > least_pivot)) return false;
      const double root = matrix(i, i) = std::sqrt(pivot);
      std::fill(matrix.col(i) + i + 1, matrix.col(i) + size, 0.0);
      for (int j = i + 1; j < size; ++j)
        matrix(i, j) = left_of(matrix, first, i, matrix.col(j)) / root;
    }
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
  constexpr int panel = 6 * band;  // Above a panel's first column, its cells are zero.
  Matrix scratch;
  for (int first = 0; first < size; first += band) {
    const int end = std::min(first + band, size);
    for (int top = 0; top < first; top += panel) {
      remove_earlier_rows(factor, top, first, end,
                          inverse.columns(top, std::min(panel, first - top)), scratch);
    }
    for (int i = first; i < end; ++i) {
      const double reciprocal = 1 / factor(i, i);
      inverse(i, i) = 1;
      for (int j = 0; j <= i; ++j)
        inverse(i, j) = left_of(factor, first, i, inverse.col(j)) * reciprocal;
    }
  }
  return inverse;
}

}  // namespace varsieve
