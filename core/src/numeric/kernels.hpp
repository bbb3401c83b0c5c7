#pragma once

#include <cstddef>

#include "base/constants.hpp"
#include "numeric/matrix.hpp"

/// The dense loops that all methods spend their time in. They stand in for a BLAS, so that every
/// front end runs at one speed and gives the same bits, whichever BLAS its host was linked to.
namespace varsieve {

double dot(const double* x, const double* y, int count);
/// y += factor * x
void add_scaled(double* y, double factor, const double* x, int count);
/// y = (x - shift - offset) * factor; two subtractions, so that a mean can have extra digits.
void standardize(double* y, const double* x, int count, double shift, double offset, double factor);
inline void scale(double* x, double factor, int count) {
  standardize(x, x, count, 0, 0, factor);
}
/// y += factor * x * x
void add_squares(double* y, double factor, const double* x, int count);
/// out = x * y
void multiply(double* out, const double* x, const double* y, int count);
inline void multiply(double* y, const double* x, int count) {
  multiply(y, y, x, count);
}
/// (x, y) = (cosine * x + sine * y, cosine * y - sine * x)
void rotate(double* x, double* y, int count, double cosine, double sine);

/// Copies `count` rows of a row-major array, `simd::width` neighbouring cells of each, to columns.
void transpose(Columns<double> out, const double* first, std::ptrdiff_t stride, int count);

/// What one pass learns of a column.
struct Extent {
  /// The extremes and the count of the values that are not NaN.
  double least = infinity;
  double most = -infinity;
  std::size_t count = 0;
  /// The first value, and the weighted sum of all differences from it. Keeping the two apart saves
  /// the digits that a huge offset would cost a mean.
  double origin = 0;
  double excess = 0;
};
/// Takes in the next values of a column. Null `weights` are all one.
void widen(Extent& extent, const double* x, const double* weights, int count);

// The kernels below read and write whole vectors: `rows` is rounded up into the padding.

/// out(i, j) += a[i]' b[j]
void add_cross_products(Columns<double> out, Columns<const double> a, Columns<const double> b,
                        int rows, int threads = 1);
/// The same for i <= j only. Cells just below the diagonal are spoilt.
void add_upper_products(Columns<double> out, Columns<const double> a, Columns<const double> b,
                        int rows);
inline void add_gram(Columns<double> out, Columns<const double> a, int rows) {
  add_upper_products(out, a, a, rows);
}
/// Copies the upper triangle of a square matrix to the lower, or only some of its columns.
void mirror(Matrix& upper, int first_column, int end_column);
inline void mirror(Matrix& upper) {
  mirror(upper, 0, upper.cols());
}
/// y += sum of weights[j] * a[j]. Columns of weight zero are not read.
void add_combination(double* y, Columns<const double> a, const double* weights, int rows);
/// out = in + factor * v v', for square matrices that may be the same one. `v` lies in neither.
void add_outer(Columns<double> out, Columns<const double> in, double factor, const double* v);
/// upper += sum of factors[k] * v[k] v[k]', in the upper triangle. Cells just below are spoilt.
void add_outers(Matrix& upper, const Matrix& v, const double* factors);

}  // namespace varsieve
