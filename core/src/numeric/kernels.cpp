#include "numeric/kernels.hpp"

#include <algorithm>

#include "base/constants.hpp"

namespace varsieve {
namespace {

using simd::at;
using simd::Lanes;
using simd::width;

/// How many cells ahead to ask for, in a pass over data that are not in cache.
constexpr int prefetch_distance = 256;

}  // namespace

VARSIEVE_KERNEL double dot(const double* x, const double* y, int count) {
  Lanes sums[4] = {};
  int i = 0;
  for (; i + 4 * width <= count; i += 4 * width) {
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) sums[k] += *at(x + i + k * width) * *at(y + i + k * width);
  }
  for (; i + width <= count; i += width) sums[0] += *at(x + i) * *at(y + i);
  double total = simd::sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
  for (; i < count; ++i) total += x[i] * y[i];
  return total;
}

VARSIEVE_KERNEL void add_scaled(double* y, double factor, const double* x, int count) {
  int i = 0;
  for (; i + width <= count; i += width) *at(y + i) += factor * *at(x + i);
  for (; i < count; ++i) y[i] += factor * x[i];
}

VARSIEVE_KERNEL void standardize(double* y, const double* x, int count, double shift, double offset,
                                 double factor) {
  int i = 0;
  for (; i + width <= count; i += width) {
    __builtin_prefetch(x + i + prefetch_distance);
    *at(y + i) = (*at(x + i) - shift - offset) * factor;
  }
  for (; i < count; ++i) y[i] = (x[i] - shift - offset) * factor;
}

VARSIEVE_KERNEL void add_squares(double* y, double factor, const double* x, int count) {
  int i = 0;
  for (; i + width <= count; i += width) *at(y + i) += factor * *at(x + i) * *at(x + i);
  for (; i < count; ++i) y[i] += factor * x[i] * x[i];
}

VARSIEVE_KERNEL void multiply(double* out, const double* x, const double* y, int count) {
  int i = 0;
  for (; i + width <= count; i += width) *at(out + i) = *at(x + i) * *at(y + i);
  for (; i < count; ++i) out[i] = x[i] * y[i];
}

VARSIEVE_KERNEL void rotate(double* x, double* y, int count, double cosine, double sine) {
  int i = 0;
  for (; i + width <= count; i += width) {
    const Lanes old = *at(x + i);
    *at(x + i) = cosine * old + sine * *at(y + i);
    *at(y + i) = cosine * *at(y + i) - sine * old;
  }
  for (; i < count; ++i) {
    const double old = x[i];
    x[i] = cosine * old + sine * y[i];
    y[i] = cosine * y[i] - sine * old;
  }
}

VARSIEVE_KERNEL void transpose(Columns<double> out, const double* first, std::ptrdiff_t stride,
                               int count) {
  // If two blocks of rows fit in the cache, the next block is fetched; if not, the next columns.
  constexpr std::ptrdiff_t narrow = 64;
  const std::ptrdiff_t ahead = stride <= narrow ? count * stride : 4 * width;
  int i = 0;
  for (; i + width <= count; i += width) {
    const double* rows = first + i * stride;
#pragma GCC unroll 4
    for (int j = 0; j < width; ++j) {
      __builtin_prefetch(rows + j * stride + ahead, 0, 2);
      *at(out[j] + i) =
          Lanes{rows[j], rows[stride + j], rows[2 * stride + j], rows[3 * stride + j]};
    }
  }
  for (; i < count; ++i) {
    for (int j = 0; j < width; ++j) out[j][i] = first[i * stride + j];
  }
}

VARSIEVE_KERNEL void widen(Extent& extent, const double* x, const double* weights, int count) {
  if (extent.count == 0) extent.origin = x[0];
  const double origin = extent.origin;
  // Every comparison with NaN is false, so NaN is neither counted nor taken as an extreme.
  Lanes least = Lanes{} + extent.least;
  Lanes most = Lanes{} + extent.most;
  Lanes excess = {};
  decltype(least < most) present = {};
  int i = 0;
  for (; i + width <= count; i += width) {
    __builtin_prefetch(x + i + prefetch_distance);
    const Lanes values = *at(x + i);
    least = values < least ? values : least;
    most = values > most ? values : most;
    present -= values <= infinity;  // True is -1 in a vector.
    excess += weights == nullptr ? values - origin : (values - origin) * *at(weights + i);
  }
  for (int lane = 0; lane < width; ++lane) {
    extent.least = std::min(extent.least, least[lane]);
    extent.most = std::max(extent.most, most[lane]);
    extent.count += present[lane];
  }
  extent.excess += simd::sum(excess);
  for (; i < count; ++i) {
    extent.least = std::min(extent.least, x[i]);
    extent.most = std::max(extent.most, x[i]);
    extent.count += x[i] <= infinity ? 1 : 0;
    extent.excess += (x[i] - origin) * (weights == nullptr ? 1 : weights[i]);
  }
}

void mirror(Matrix& upper, int first_column, int end_column) {
  constexpr int band = 16;  // Each cache line of the lower triangle is then fetched once.
  for (int first = first_column; first < end_column; first += band) {
    const int end = std::min(first + band, end_column);
    for (int i = 0; i < end; ++i) {
      for (int j = std::max(first, i + 1); j < end; ++j) upper(j, i) = upper(i, j);
    }
  }
}

VARSIEVE_KERNEL void add_outer(Columns<double> out, Columns<const double> in, double factor,
                               const double* v) {
  const int size = in.count;
  int j = 0;
  for (; j + 4 <= size; j += 4) {
    const Lanes weights = factor * *at(v + j);
    for (int i = 0; i < size; i += width) {
      const Lanes values = *at(v + i);
#pragma GCC unroll 4
      for (int k = 0; k < 4; ++k) *at(out[j + k] + i) = *at(in[j + k] + i) + weights[k] * values;
    }
  }
  for (; j < size; ++j) {
    const double weight = factor * v[j];
    for (int i = 0; i < size; i += width) *at(out[j] + i) = *at(in[j] + i) + weight * *at(v + i);
  }
}

}  // namespace varsieve
