#include "graphical/log_determinant.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>
#include <vector>

#include "numeric/kernels.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

// The Cholesky factor is held in strips of rows, each stored column after column, so that a tile of
// it fills the vector registers and both operands of a product are read in order.
constexpr int strip_vectors = 3;
constexpr int strip_rows = strip_vectors * simd::width;
constexpr int tile_columns = 4;
/// So many rows take a few milliseconds, and are finished even after an interrupt.
constexpr int uninterrupted_rows = 600;
constexpr int rows_for_threads = 300;

/// Takes the earlier columns' share out of the tile at `column`. `pivot_rows` points into the strip
/// that holds the rows of that number.
[[gnu::always_inline]] inline void reduce_tile(double* strip, const double* pivot_rows,
                                               int column) {
  simd::Lanes sums[strip_vectors * tile_columns] = {};
  for (int k = 0; k < column * strip_rows; k += strip_rows) {
#pragma GCC unroll 12
    for (int t = 0; t < strip_vectors * tile_columns; ++t) {
      sums[t] += *simd::at(strip + k + t % strip_vectors * simd::width) *
                 pivot_rows[k + t / strip_vectors];
    }
  }
#pragma GCC unroll 12
  for (int t = 0; t < strip_vectors * tile_columns; ++t)
    *simd::at(strip + column * strip_rows + t * simd::width) -= sums[t];
}

std::size_t strip_start(int strip) {
  return std::size_t{strip_rows} * strip_rows * strip * (strip + 1) / 2;
}

/// Turns one square of a strip of the matrix into that of its factor. The one on the diagonal sets
/// its rows' `reciprocals` of the pivots, and returns false at a pivot that is not positive.
VARSIEVE_KERNEL bool factor_square(double* strips, int index, int square, double* reciprocals) {
  double* strip = strips + strip_start(index);
  const int first = index * strip_rows;
  for (int tile = square * strip_rows; tile < (square + 1) * strip_rows; tile += tile_columns) {
    const double* pivot_rows = strips + strip_start(square) + tile % strip_rows;
    reduce_tile(strip, pivot_rows, tile);
    for (int j = tile; j < tile + tile_columns; ++j) {
      double* cells = strip + j * strip_rows;
      for (int k = tile; k < j; ++k) {
        const double factor = pivot_rows[k * strip_rows + j - tile];
#pragma GCC unroll 3
        for (int i = 0; i < strip_rows; i += simd::width)
          *simd::at(cells + i) -= factor * *simd::at(strip + k * strip_rows + i);
      }
      if (j >= first) {
        if (!(cells[j - first] > 0)) return false;
        reciprocals[j] = 1 / std::sqrt(cells[j - first]);
      }
#pragma GCC unroll 3
      for (int i = 0; i < strip_rows; i += simd::width) *simd::at(cells + i) *= reciprocals[j];
    }
  }
  return true;
}

/// Rows past the end of the matrix are those of the identity.
void load_strip(double* strip, const Matrix& matrix, int first, double shift) {
  for (int i = 0; i < strip_rows; ++i) {
    const int row = first + i;
    const int known = row < matrix.cols() ? row + 1 : 0;
    for (int j = 0; j < known; ++j) strip[j * strip_rows + i] = matrix(j, row);
    for (int j = known; j < first + strip_rows; ++j) strip[j * strip_rows + i] = 0;
    strip[row * strip_rows + i] += known > 0 ? shift : 1;
  }
}

}  // namespace

std::optional<double> log_determinant(const Matrix& matrix, int threads, Job& job, double shift) {
  const int count = (matrix.cols() + strip_rows - 1) / strip_rows;
  Matrix strips;
  strips.reshape(strip_rows, static_cast<int>(strip_start(count) / strip_rows));
  std::vector<double> reciprocals(static_cast<std::size_t>(count) * strip_rows);
  std::atomic<int> finished = 0;
  std::atomic<bool> failed = false;
  // A strip needs each earlier one only on reaching its square, so threads follow close behind each
  // other.
  const auto factor_strip = [&](int index) {
    if (index * strip_rows > uninterrupted_rows && job.caller_interrupted()) return false;
    load_strip(strips.col(0) + strip_start(index), matrix, index * strip_rows, shift);
    for (int square = 0; square <= index; ++square) {
      while (finished < std::min(square + 1, index) && !failed) std::this_thread::yield();
      if (failed || !factor_square(strips.col(0), index, square, reciprocals.data())) return false;
    }
    finished = index + 1;
    return true;
  };
  parallel_for(count, matrix.cols() < rows_for_threads ? 1 : threads, [&](std::size_t index) {
    if (!failed && !factor_strip(static_cast<int>(index))) failed = true;
  });
  if (failed) return {};
  double total = 0;
  for (const double reciprocal : reciprocals) total -= 2 * std::log(reciprocal);
  return total;
}

std::optional<Matrix> symmetric_inverse(Matrix matrix, double least_pivot) {
  if (!cholesky(matrix, least_pivot)) return {};
  const Matrix root = inverse_transposed(matrix, matrix.cols());
  matrix.fill_zero();
  add_gram(matrix.columns(), root.columns(), root.rows());
  mirror(matrix);
  return matrix;
}

}  // namespace varsieve
