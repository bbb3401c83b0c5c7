#include "numeric/coarse_matrix.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/job.hpp"
#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

// A vector of words holds 16 rows: the first 8 in their upper halves, the rest in their lower.
constexpr int words = 8;
constexpr int chunk_rows = 2 * words;
constexpr int chunk_cells = 4;
constexpr double largest_integer = 32767;

using Words __attribute__((vector_size(32), aligned(8), may_alias)) = std::int32_t;
using Bits __attribute__((vector_size(32), aligned(8), may_alias)) = std::uint32_t;
using HalfBits __attribute__((vector_size(16), aligned(8), may_alias)) = std::uint32_t;
using HalfWords __attribute__((vector_size(16))) = std::int32_t;
using Floats __attribute__((vector_size(32), aligned(4), may_alias)) = float;

int chunks_for(int rows) {
  return (rows + chunk_rows - 1) / chunk_rows;
}

VARSIEVE_KERNEL void pack(double* out, const double* values, int chunks, double factor) {
  for (int half = 0; half < 2 * chunks; ++half) {
    const double* upper = values + half / 2 * chunk_rows + half % 2 * simd::width;
    const auto high = HalfBits(__builtin_convertvector(*simd::at(upper) * factor, HalfWords));
    const auto low =
        HalfBits(__builtin_convertvector(*simd::at(upper + words) * factor, HalfWords));
    reinterpret_cast<HalfBits*>(out)[half] = high << 16U | (low & 0xFFFFU);
  }
}

/// In units of 65536 steps. An upper half is converted with the lower still in place, which adds
/// less than one step to it.
VARSIEVE_KERNEL void multiply_packed(Columns<const double> columns, const float* vector, int chunks,
                                     double* out) {
  for (int j = 0; j < columns.count; j += 4) {
    const auto* next = reinterpret_cast<const Bits*>(columns[j + 4]);
    Floats sums[8] = {};
    for (int c = 0; c < chunks; ++c) {
      __builtin_prefetch(next + 4 * c);
      __builtin_prefetch(next + 4 * c + 2);
      const Floats* part = reinterpret_cast<const Floats*>(vector) + 2 * c;
#pragma GCC unroll 4
      for (int k = 0; k < 4; ++k) {
        const Bits bits =
            reinterpret_cast<const Bits*>(columns[std::min(j + k, columns.count - 1)])[c];
        sums[k] += __builtin_convertvector(Words(bits), Floats) * part[0];
        sums[k + 4] += __builtin_convertvector(Words(bits << 16U), Floats) * part[1];
      }
    }
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) {
      const Floats sum = sums[k] + sums[k + 4];
      if (j + k < columns.count)
        out[j + k] =
            ((sum[0] + sum[4]) + (sum[2] + sum[6])) + ((sum[1] + sum[5]) + (sum[3] + sum[7]));
    }
  }
}

}  // namespace

CoarseMatrix::CoarseMatrix(int rows, int cols) : rows_(rows), steps_(cols) {
  storage_.reshape(chunks_for(rows) * chunk_cells, cols);
}

void CoarseMatrix::set(int column, const double* values) {
  Extent extent;
  widen(extent, values, nullptr, rows_);
  const double largest = std::max(-extent.least, extent.most);
  steps_[column] = largest / largest_integer;
  const double factor = largest > 0 ? largest_integer / largest : 0;
  const int whole = rows_ / chunk_rows;
  pack(storage_.col(column), values, whole, factor);
  std::array<double, chunk_rows> rest{};
  std::copy(values + whole * chunk_rows, values + rows_, rest.begin());
  pack(storage_.col(column) + whole * chunk_cells, rest.data(), chunks_for(rows_) - whole, factor);
}

void CoarseMatrix::multiply(const double* vector, std::span<double> products,
                            std::span<double> errors, int threads) const {
  const int chunks = chunks_for(rows_);
  const double length = std::sqrt(dot(vector, vector, rows_));
  std::vector<float> unit(chunks * chunk_rows);
  for (int i = 0; i < rows_ && length > 0; ++i) unit[i] = static_cast<float>(vector[i] / length);
  // Each cell is out by under two steps, and each sum of floats by an epsilon for each addition.
  const double error_per_step = 2 * std::sqrt(rows_) * length;
  const double float_error = (chunks + 8.0) * std::numeric_limits<float>::epsilon() * length;

  const int cols = storage_.cols();
  const int panel = std::max(64, (1 << 20) / rows_ / 4 * 4);
  parallel_for((cols + panel - 1) / panel, threads, [&](std::size_t task) {
    const int first = static_cast<int>(task) * panel;
    const int end = std::min(cols, first + panel);
    multiply_packed(storage_.columns(first, end - first), unit.data(), chunks, &products[first]);
    for (int j = first; j < end; ++j) {
      products[j] *= steps_[j] * (length / 65536);
      errors[j] = steps_[j] * error_per_step + float_error;
    }
  });
}

}  // namespace varsieve
