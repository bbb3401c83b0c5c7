#include "numeric/matrix.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace varsieve {
namespace {

constexpr std::align_val_t cache_line{64};

/// Touching fresh memory page by page can cost more than the arithmetic done on it.
void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (std::align(huge_page, huge_page, start, bytes) != nullptr) {
    madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

void Matrix::Release::operator()(double* cells) const {
  ::operator delete(cells, cache_line);
}

void Matrix::allocate(std::ptrdiff_t cells) {
  cells_.reset();
  capacity_ = 0;
  cells_.reset(static_cast<double*>(::operator new(cells * sizeof(double), cache_line)));
  capacity_ = cells;
  prefer_huge_pages(cells_.get(), cells * sizeof(double));
}

void Matrix::reshape(int rows, int cols) {
  // Each column starts a cache line. Columns a multiple of 1 KiB apart would compete for the same
  // few cache sets.
  constexpr int line = static_cast<int>(cache_line) / sizeof(double);
  const int padded = simd::padded(rows);
  stride_ = (rows + line - 1) / line * line;
  if (stride_ % 128 == 0) stride_ += line;
  if (stride_ * cols > capacity_) allocate(stride_ * cols);
  shrink(rows, cols);
  for (int j = 0; j < cols; ++j) std::fill(col(j) + rows, col(j) + padded, 0.0);
}

Matrix& Matrix::operator=(const Matrix& other) {
  if (this == &other) return *this;
  reshape(other.rows_, other.cols_);
  for (int j = 0; j < cols_; ++j) std::copy_n(other.col(j), rows_, col(j));
  return *this;
}

void Matrix::grow_square(int size) {
  if (size <= cols_) return;
  size = std::max({size, cols_ + cols_ / 4, 16});
  Matrix larger(size, size);
  for (int j = 0; j < cols_; ++j) std::copy_n(col(j), rows_, larger.col(j));
  swap(larger);
}

double* Matrix::append_column() {
  if (stride_ * (cols_ + 1) > capacity_) {
    const auto old = std::move(cells_);
    allocate(stride_ * (cols_ + cols_ / 4 + 16));
    std::copy_n(old.get(), stride_ * cols_, cells_.get());
  }
  std::fill_n(col(cols_), stride_, 0.0);
  return col(cols_++);
}

void Matrix::swap(Matrix& other) noexcept {
  std::swap(cells_, other.cells_);
  std::swap(capacity_, other.capacity_);
  std::swap(stride_, other.stride_);
  std::swap(rows_, other.rows_);
  std::swap(cols_, other.cols_);
}

}  // namespace varsieve
