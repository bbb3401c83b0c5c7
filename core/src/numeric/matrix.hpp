#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "numeric/simd.hpp"

namespace varsieve {

/// Neighbouring columns of a matrix.
template <class Cell>
struct Columns {
  Cell* first;
  std::ptrdiff_t stride;
  int count;

  Cell* operator[](int column) const { return first + column * stride; }
  operator Columns<const Cell>() const { return {first, stride, count}; }
};

/// A column-major matrix whose columns are aligned and padded to whole vectors, so that kernels
/// need no remainder loops. Whoever fills a column keeps its padding zero.
class Matrix {
 public:
  Matrix() = default;
  /// All zeros.
  Matrix(int rows, int cols) {
    reshape(rows, cols);
    fill_zero();
  }
  Matrix(const Matrix& other) { *this = other; }
  Matrix(Matrix&& other) noexcept { swap(other); }
  Matrix& operator=(const Matrix& other);
  Matrix& operator=(Matrix&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Matrix() = default;

  /// Changes the shape, reusing memory where it can. Only the padding is set.
  void reshape(int rows, int cols);
  /// Keeps the leading block in place. The caller zeroes what becomes padding.
  void shrink(int rows, int cols) {
    rows_ = rows;
    cols_ = cols;
  }
  /// Makes a square matrix at least this large, with zeros. It grows by a quarter at least.
  void grow_square(int size);
  /// Adds a column of zeros and returns it.
  double* append_column();
  void fill_zero() { std::fill_n(cells_.get(), stride_ * cols_, 0.0); }

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  double* col(int j) { return cells_.get() + j * stride_; }
  const double* col(int j) const { return cells_.get() + j * stride_; }
  double& operator()(int i, int j) { return col(j)[i]; }
  double operator()(int i, int j) const { return col(j)[i]; }
  Columns<double> columns(int first, int count) { return {col(first), stride_, count}; }
  Columns<const double> columns(int first, int count) const { return {col(first), stride_, count}; }
  Columns<double> columns() { return columns(0, cols_); }
  Columns<const double> columns() const { return columns(0, cols_); }

 private:
  struct Release {
    void operator()(double* cells) const;
  };

  void swap(Matrix& other) noexcept;
  void allocate(std::ptrdiff_t cells);

  std::unique_ptr<double, Release> cells_;
  std::ptrdiff_t capacity_ = 0;
  std::ptrdiff_t stride_ = 0;
  int rows_ = 0;
  int cols_ = 0;
};

}  // namespace varsieve
