#include "methods/dantzig/basis_inverse.hpp"

#include <algorithm>

#include "numeric/householder.hpp"
#include "numeric/kernels.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {

namespace {

/// The product with the leading block of `square`. Both vectors are padded with zeros.
void multiply_block(double* out, const Matrix& square, int size, const double* x, bool transposed) {
  std::fill_n(out, simd::padded(size), 0.0);
  if (transposed) return add_cross_products({out, 0, 1}, square.columns(0, size), {x, 0, 1}, size);
  add_combination(out, square.columns(0, size), x, size);
  std::fill(out + size, out + simd::padded(size), 0.0);
}

}  // namespace

/// A product with an inverse is not backward stable, but one step of refinement makes it so.
std::vector<double> BasisInverse::solve(std::span<const double> b, bool transposed) const {
  constexpr double rounding_squared = 1e-30;  // A stable method leaves such a residual too.
  constexpr double tolerable_squared = 1e-26;
  const int length = simd::padded(size_);
  std::vector<double> vectors(3 * length);
  double* x = vectors.data();
  double* excess = x + length;
  double* spare = excess + length;
  std::copy_n(b.data(), size_, spare);
  multiply_block(x, inverse_, size_, spare, transposed);
  multiply_block(excess, matrix_, size_, x, transposed);
  add_scaled(excess, -1, b.data(), size_);
  const double error = dot(excess, excess, size_);
  is_accurate_ = error <= tolerable_squared * dot(x, x, size_);
  if (error > rounding_squared * dot(x, x, size_)) {
    multiply_block(spare, inverse_, size_, excess, transposed);
    add_scaled(x, -1, spare, size_);
  }
  vectors.resize(size_);
  return vectors;
}

std::vector<double> BasisInverse::solve_quickly(std::span<const double> b, bool transposed) const {
  if (!may_hurry_ || !is_accurate_) return solve(b, transposed);
  const int length = simd::padded(size_);
  std::vector<double> vectors(2 * length);
  std::copy_n(b.data(), size_, vectors.data() + length);
  multiply_block(vectors.data(), inverse_, size_, vectors.data() + length, transposed);
  vectors.resize(size_);
  return vectors;
}

void BasisInverse::grow(std::span<const double> row, std::span<const double> column, double corner,
                        std::vector<double> parts) {
  std::vector<double> right = solve_quickly(column, false);
  const double pivot = corner - dot(row.data(), right.data(), size_);
  right.push_back(-1);
  parts.push_back(-1);
  const int last = size_++;
  matrix_.grow_square(size_);
  inverse_.grow_square(size_);
  for (int i = 0; i < size_; ++i) {
    inverse_(i, last) = inverse_(last, i) = 0;
    matrix_(last, i) = i < last ? row[i] : corner;
    matrix_(i, last) = i < last ? column[i] : corner;
  }
  for (int j = 0; j < size_; ++j)
    add_scaled(inverse_.col(j), parts[j] / pivot, right.data(), size_);
  count_change();
}

void BasisInverse::replace_row(int index, std::span<const double> row,
                               std::span<const double> parts) {
  scale(inverse_.col(index), 1 / parts[index], size_);
  for (int j = 0; j < size_; ++j) {
    matrix_(index, j) = row[j];
    if (j != index) add_scaled(inverse_.col(j), -parts[j], inverse_.col(index), size_);
  }
  count_change();
}

void BasisInverse::replace_column(int index, std::span<const double> column,
                                  std::span<double> solution) {
  const std::vector<double> parts = solve_quickly(column, false);
  std::copy(column.begin(), column.end(), matrix_.col(index));
  for (int j = 0; j <= size_; ++j) {
    double* x = j < size_ ? inverse_.col(j) : solution.data();
    const double share = x[index] / parts[index];
    add_scaled(x, -share, parts.data(), size_);
    x[index] = share;
  }
  count_change();
}

void BasisInverse::shrink(int row, int column, std::span<double> solution) {
  const double* freed = inverse_.col(row);
  for (int j = 0; j < size_; ++j) {
    double* x = j != row ? inverse_.col(j) : solution.data();
    add_scaled(x, -x[column] / freed[column], freed, size_);
  }
  const int last = --size_;
  const auto remove = [&](Matrix& square, int lost_row, int lost_column) {
    for (int i = 0; i <= last; ++i) square(i, lost_column) = square(i, last);
    for (int j = 0; j < last; ++j) square(lost_row, j) = square(last, j);
  };
  remove(matrix_, row, column);
  remove(inverse_, column, row);
  count_change();
}

void BasisInverse::count_change() {
  if (++changes_ < std::max(4 * size_, 16)) return;
  changes_ = 0;
  Matrix both(size_, 2 * size_);
  for (int j = 0; j < size_; ++j) {
    std::copy_n(matrix_.col(j), size_, both.col(j));
    both(j, size_ + j) = 1;
  }
  if (Triangulation(both, 0).take(0, size_) < size_) return;
  for (int j = 0; j < size_; ++j) {
    std::copy_n(both.col(size_ + j), size_, inverse_.col(j));
    solve_upper(both, {inverse_.col(j), inverse_.col(j) + size_});
  }
}

}  // namespace varsieve
