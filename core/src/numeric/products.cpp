// The products of matrices that kernels.hpp declares.

#include <algorithm>
#include <array>

#include "base/job.hpp"
#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

using simd::at;
using simd::Lanes;
using simd::width;

// One block of `b` stays in the first-level cache, and one panel of `a` in the second.
constexpr int product_rows = 512;
constexpr int panel_columns = 48;

/// Past the last column it repeats that one, and the sums are discarded.
template <int count>
[[gnu::always_inline]] inline std::array<const double*, count> heads_of(Columns<const double> a) {
  std::array<const double*, count> heads{};
#pragma GCC unroll 8
  for (int j = 0; j < count; ++j) heads[j] = a[std::min(j, a.count - 1)];
  return heads;
}

struct NarrowVector {
  using Type = Lanes;
  static constexpr int size = width;

  [[gnu::always_inline]] static Lanes* at(double* first) { return simd::at(first); }
  [[gnu::always_inline]] static const Lanes* at(const double* first) { return simd::at(first); }
  [[gnu::always_inline]] static void fold(Lanes& out, const Lanes& x) { out = x; }
};

/// 3 by 4 sums, with their operands, just fill the sixteen registers of AVX2.
struct NarrowTile {
  static constexpr int high = 3;
  static constexpr int wide = 4;

  [[gnu::always_inline]] static void add(Columns<double> out, Columns<const double> a,
                                         Columns<const double> b, int rows) {
    const auto left = heads_of<high>(a);
    const auto right = heads_of<wide>(b);
    const double* next = a[high];
    Lanes sums[high * wide] = {};
    for (int row = 0; row < rows; row += width) {
      __builtin_prefetch(next + row * high);
      __builtin_prefetch(next + row * high + 8);
      const Lanes x[high] = {*at(left[0] + row), *at(left[1] + row), *at(left[2] + row)};
#pragma GCC unroll 12
      for (int k = 0; k < high * wide; ++k) sums[k] += x[k % high] * *at(right[k / high] + row);
    }
#pragma GCC unroll 12
    for (int k = 0; k < high * wide; ++k) {
      const int i = k % high;
      const int j = k / high;
      if (i < a.count && j < b.count) out[j][i] += simd::sum(sums[k]);
    }
  }
};

template <class Tile>
[[gnu::always_inline]] inline void cover(Columns<double> out, Columns<const double> a,
                                         Columns<const double> b, int rows, bool upper_only) {
  for (int panel = 0; panel < a.count; panel += panel_columns) {
    for (int row = 0; row < rows; row += product_rows) {
      for (int j = upper_only ? panel : 0; j < b.count; j += Tile::wide) {
        const int end =
            std::min({a.count, panel + panel_columns, upper_only ? j + Tile::wide : a.count});
        for (int i = panel; i < end; i += Tile::high) {
          Tile::add({out[j] + i, out.stride, Tile::wide}, {a[i] + row, a.stride, a.count - i},
                    {b[j] + row, b.stride, b.count - j}, std::min(product_rows, rows - row));
        }
      }
    }
  }
}

// These two take `Vector`s of rows while those fit, and then one narrow vector if any is left.

template <class Vector>
[[gnu::always_inline]] inline void multiply_by_one(double* out, Columns<const double> a,
                                                   const double* b, int rows) {
  constexpr int together = 6;
  for (int j = 0; j < a.count; j += together) {
    const auto columns = heads_of<together>({a[j], a.stride, a.count - j});
    typename Vector::Type sums[together] = {};
    int i = 0;
    for (; i + Vector::size - width < rows; i += Vector::size) {
#pragma GCC unroll 6
      for (int k = 0; k < together; ++k)
        sums[k] += *Vector::at(columns[k] + i) * *Vector::at(b + i);
    }
#pragma GCC unroll 6
    for (int k = 0; k < together; ++k) {
      Lanes total;
      Vector::fold(total, sums[k]);
      if (i < rows) total += *at(columns[k] + i) * *at(b + i);
      if (j + k < a.count) out[j + k] += simd::sum(total);
    }
  }
}

template <class Vector, int count>
[[gnu::always_inline]] inline void add_columns(double* y, const double* const* x, const double* w,
                                               int rows) {
  int i = 0;
  for (; i + Vector::size - width < rows; i += Vector::size) {
    typename Vector::Type sum = *Vector::at(y + i);
#pragma GCC unroll 8
    for (int k = 0; k < count; ++k) sum += w[k] * *Vector::at(x[k] + i);
    *Vector::at(y + i) = sum;
  }
  if (i >= rows) return;
#pragma GCC unroll 8
  for (int k = 0; k < count; ++k) *at(y + i) += w[k] * *at(x[k] + i);
}

template <class Vector>
[[gnu::always_inline]] inline void combine(double* y, Columns<const double> a,
                                           const double* weights, int rows) {
  constexpr int together = 6;
  std::array<const double*, together> x{};
  std::array<double, together> w{};
  int count = 0;
  for (int j = 0; j < a.count; ++j) {
    x[count] = a[j];
    w[count] = weights[j];
    count += weights[j] != 0 ? 1 : 0;
    if (count < together) continue;
    count = 0;
    add_columns<Vector, together>(y, x.data(), w.data(), rows);
  }
  int k = 0;
  for (; k + 2 <= count; k += 2) add_columns<Vector, 2>(y, &x[k], &w[k], rows);
  if (k < count) add_columns<Vector, 1>(y, &x[k], &w[k], rows);
}

VARSIEVE_KERNEL void add_narrow_tiles(Columns<double> out, Columns<const double> a,
                                      Columns<const double> b, int rows, bool upper_only) {
  cover<NarrowTile>(out, a, b, rows, upper_only);
}

VARSIEVE_KERNEL void multiply_narrow(double* out, Columns<const double> a, const double* b,
                                     int rows) {
  multiply_by_one<NarrowVector>(out, a, b, rows);
}

VARSIEVE_KERNEL void combine_narrow(double* y, Columns<const double> a, const double* weights,
                                    int rows) {
  combine<NarrowVector>(y, a, weights, rows);
}

#ifdef VARSIEVE_WIDE_KERNEL

using Wide __attribute__((vector_size(2 * sizeof(Lanes)), aligned(8), may_alias)) = double;

struct WideVector {
  using Type = Wide;
  static constexpr int size = 2 * width;

  [[gnu::always_inline]] static Wide* at(double* first) { return reinterpret_cast<Wide*>(first); }
  [[gnu::always_inline]] static const Wide* at(const double* first) {
    return reinterpret_cast<const Wide*>(first);
  }
  [[gnu::always_inline]] static void fold(Lanes& out, const Wide& x) {
    out = __builtin_shufflevector(x, x, 0, 1, 2, 3) + __builtin_shufflevector(x, x, 4, 5, 6, 7);
  }
};

/// AVX-512 has twice the registers, of twice the width.
struct WideTile {
  static constexpr int high = width;
  static constexpr int wide = 6;

  [[gnu::always_inline]] static void add(Columns<double> out, Columns<const double> a,
                                         Columns<const double> b, int rows) {
    const auto left = heads_of<high>(a);
    const auto right = heads_of<wide>(b);
    Wide sums[high * wide] = {};
    int row = 0;
    for (; row + width < rows; row += 2 * width) add_rows<true>(sums, left, right, row);
    if (row < rows) add_rows<false>(sums, left, right, row);
#pragma GCC unroll 6
    for (int j = 0; j < wide; ++j) {
      if (j < b.count) add_totals(out[j], sums + j * high, a.count);
    }
  }

 private:
  /// Columns are padded to narrow vectors, so the last wide one may be only half there.
  template <bool whole>
  [[gnu::always_inline]] static void load(Wide& x, const double* first) {
    if constexpr (whole) {
      x = *WideVector::at(first);
    } else {
      x = __builtin_shufflevector(*at(first), Lanes{}, 0, 1, 2, 3, 4, 5, 6, 7);
    }
  }

  template <bool whole>
  [[gnu::always_inline]] static void add_rows(Wide* sums, const auto& left, const auto& right,
                                              int row) {
    Wide x[high];
#pragma GCC unroll 4
    for (int i = 0; i < high; ++i) load<whole>(x[i], left[i] + row);
#pragma GCC unroll 6
    for (int j = 0; j < wide; ++j) {
      Wide y;
      load<whole>(y, right[j] + row);
#pragma GCC unroll 4
      for (int i = 0; i < high; ++i) sums[j * high + i] += x[i] * y;
    }
  }

  /// Adds up four vectors at once, each in the same order.
  [[gnu::always_inline]] static void add_totals(double* out, const Wide* s, int count) {
    const Wide first = __builtin_shufflevector(s[0], s[1], 0, 8, 2, 10, 4, 12, 6, 14) +
                       __builtin_shufflevector(s[0], s[1], 1, 9, 3, 11, 5, 13, 7, 15);
    const Wide second = __builtin_shufflevector(s[2], s[3], 0, 8, 2, 10, 4, 12, 6, 14) +
                        __builtin_shufflevector(s[2], s[3], 1, 9, 3, 11, 5, 13, 7, 15);
    const Wide all = __builtin_shufflevector(first, second, 0, 1, 8, 9, 4, 5, 12, 13) +
                     __builtin_shufflevector(first, second, 2, 3, 10, 11, 6, 7, 14, 15);
    Lanes totals;
    WideVector::fold(totals, all);
    if (count >= high) {
      *at(out) += totals;
    } else {
      for (int i = 0; i < count; ++i) out[i] += totals[i];
    }
  }
};

VARSIEVE_WIDE_KERNEL void add_wide_tiles(Columns<double> out, Columns<const double> a,
                                         Columns<const double> b, int rows, bool upper_only) {
  cover<WideTile>(out, a, b, rows, upper_only);
}

VARSIEVE_WIDE_KERNEL void multiply_wide(double* out, Columns<const double> a, const double* b,
                                        int rows) {
  multiply_by_one<WideVector>(out, a, b, rows);
}

VARSIEVE_WIDE_KERNEL void combine_wide(double* y, Columns<const double> a, const double* weights,
                                       int rows) {
  combine<WideVector>(y, a, weights, rows);
}

#endif

struct ProductKernels {
  decltype(&add_narrow_tiles) add_tiles;
  decltype(&multiply_narrow) multiply_by_one;
  decltype(&combine_narrow) combine;
};

ProductKernels widest() {
#ifdef VARSIEVE_WIDE_KERNEL
  if (simd::has_wide_vectors()) return {add_wide_tiles, multiply_wide, combine_wide};
#endif
  return {add_narrow_tiles, multiply_narrow, combine_narrow};
}

}  // namespace

void add_cross_products(Columns<double> out, Columns<const double> a, Columns<const double> b,
                        int rows, int threads) {
  constexpr int part = 5 * panel_columns;
  constexpr double work_for_threads = 1 << 20;
  if (static_cast<double>(a.count) * b.count * rows < work_for_threads) threads = 1;
  parallel_for((a.count + part - 1) / part, threads, [&](std::size_t task) {
    const int first = static_cast<int>(task) * part;
    const Columns<const double> some{a[first], a.stride, std::min(part, a.count - first)};
    if (b.count == 1) return widest().multiply_by_one(out.first + first, some, b[0], rows);
    widest().add_tiles({out.first + first, out.stride, out.count}, some, b, rows, false);
  });
}

void add_upper_products(Columns<double> out, Columns<const double> a, Columns<const double> b,
                        int rows) {
  widest().add_tiles(out, a, b, rows, true);
}

void add_combination(double* y, Columns<const double> a, const double* weights, int rows) {
  widest().combine(y, a, weights, rows);
}

void add_outers(Matrix& upper, const Matrix& v, const double* factors) {
  Matrix across(v.cols(), v.rows());
  Matrix scaled(v.cols(), v.rows());
  for (int i = 0; i < v.rows(); ++i) {
    for (int k = 0; k < v.cols(); ++k) across(k, i) = v(i, k);
    multiply(scaled.col(i), across.col(i), factors, v.cols());
  }
  add_upper_products(upper.columns(), across.columns(), scaled.columns(), v.cols());
}

}  // namespace varsieve
