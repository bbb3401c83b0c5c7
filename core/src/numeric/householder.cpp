#include "numeric/householder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

using simd::at;
using simd::Lanes;

/// Applies I - tau [1; v][1; v]' to columns whose first cell is in `heads` and the rest in `tails`.
VARSIEVE_KERNEL void apply_reflection(double tau, const double* v, int length,
                                      Columns<double> heads, Columns<double> tails) {
  const int whole = length / simd::width * simd::width;
  int j = 0;
  for (; j + 4 <= tails.count; j += 4) {
    Lanes sums[4] = {};
    for (int i = 0; i < whole; i += simd::width) {
#pragma GCC unroll 4
      for (int k = 0; k < 4; ++k) sums[k] += *at(v + i) * *at(tails[j + k] + i);
    }
    double steps[4];
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) {
      double* tail = tails[j + k];
      double product = *heads[j + k] + simd::sum(sums[k]);
      for (int i = whole; i < length; ++i) product += v[i] * tail[i];
      steps[k] = tau * product;
      *heads[j + k] -= steps[k];
      for (int i = whole; i < length; ++i) tail[i] -= steps[k] * v[i];
    }
    for (int i = 0; i < whole; i += simd::width) {
      const Lanes values = *at(v + i);
#pragma GCC unroll 4
      for (int k = 0; k < 4; ++k) *at(tails[j + k] + i) -= steps[k] * values;
    }
  }
  for (; j < tails.count; ++j) {
    const double step = tau * (*heads[j] + dot(v, tails[j], length));
    *heads[j] -= step;
    add_scaled(tails[j], -step, v, length);
  }
}

/// Zeroes the tail of the first column by a reflection that it applies to the others too.
/// `squares` is that tail's squared length.
void reflect(Columns<double> heads, Columns<double> tails, int length, double squares) {
  // A tail this short is far below rounding error in columns of unit size, and would overflow.
  constexpr double negligible = 1e-280;
  if (squares > negligible) {
    const double head = *heads[0];
    const double pivot = -std::copysign(std::sqrt(head * head + squares), head);
    scale(tails[0], 1 / (head - pivot), length);
    apply_reflection((pivot - head) / pivot, tails[0], length,
                     {heads[1], heads.stride, heads.count - 1},
                     {tails[1], tails.stride, tails.count - 1});
    *heads[0] = pivot;
  }
  std::fill_n(tails[0], length, 0.0);
}

/// Removes from `panel` its part in the span of the orthonormal `basis`, whose transpose starts
/// each column of `across`.
void project_panel_out(Matrix& panel, Columns<const double> basis, const Matrix& across) {
  Matrix parts(basis.count, panel.cols());
  add_cross_products(parts.columns(), basis, panel.columns(), panel.rows());
  for (int j = 0; j < parts.cols(); ++j) scale(parts.col(j), -1, parts.rows());
  add_cross_products(panel.columns(), across.columns(), parts.columns(), basis.count);
}

/// Gram-Schmidt with most of the work in products of matrices, for more columns than the cache
/// holds.
int orthonormalize_by_panels(Columns<double> columns, int rows, double tolerance) {
  constexpr int panel_width = 48;
  // Cancellation magnifies what rounding left of the earlier panels.
  constexpr double trusted_share = 0.1;
  Matrix across(columns.count, rows);
  Matrix panel;
  std::vector<double> coordinates(columns.count);
  std::vector<double> lengths(panel_width);
  int rank = 0;
  for (int first = 0; first < columns.count; first += panel_width) {
    panel.reshape(rows, std::min(panel_width, columns.count - first));
    for (int j = 0; j < panel.cols(); ++j) {
      std::copy_n(columns[first + j], rows, panel.col(j));
      lengths[j] = std::sqrt(dot(panel.col(j), panel.col(j), rows));
    }
    const int earlier = rank;
    for (int pass = 0; pass < 2 && earlier > 0; ++pass)
      project_panel_out(panel, {columns.first, columns.stride, earlier}, across);
    for (int j = 0; j < panel.cols(); ++j) {
      const auto project_from = [&](int start) {
        return project_out(panel.col(j), {columns[start], columns.stride, rank - start}, rows,
                           coordinates.data());
      };
      double length = project_from(earlier);
      if (length < trusted_share * lengths[j]) length = project_from(0);
      if (length <= tolerance) continue;
      standardize(columns[rank], panel.col(j), rows, 0, 0, 1 / length);
      for (int i = 0; i < rows; ++i) across(rank, i) = columns[rank][i];
      ++rank;
    }
  }
  return rank;
}

}  // namespace

bool Triangulation::take(int column) {
  if (rank_ == matrix_.rows()) return false;
  const Columns<double> rest = matrix_.columns(column, matrix_.cols() - column);
  double* head = rest[0] + rank_;
  int length = matrix_.rows() - rank_ - 1;
  while (length > 0 && head[length] == 0) --length;  // Often the matrix is nearly triangular.
  const double squares = dot(head + 1, head + 1, length);
  if (*head * *head + squares <= tolerance_ * tolerance_) return false;
  reflect({head, rest.stride, rest.count}, {head + 1, rest.stride, rest.count}, length, squares);
  ++rank_;
  return true;
}

int Triangulation::take(int first, int count) {
  const int before = rank_;
  for (int column = first; column < first + count; ++column) take(column);
  return rank_ - before;
}

double Triangulation::residual(int column) const {
  const double* rest = matrix_.col(column) + rank_;
  return dot(rest, rest, matrix_.rows() - rank_);
}

void absorb_rows(Matrix& triangle, Matrix& block) {
  for (int j = 0; j < block.cols(); ++j) {
    int rows = block.rows();
    while (rows > 0 && block(rows - 1, j) == 0) --rows;  // The block may be a triangle too.
    rows = simd::padded(rows);
    Columns<double> heads = triangle.columns(j, block.cols() - j);
    heads.first += j;
    reflect(heads, block.columns(j, heads.count), rows, dot(block.col(j), block.col(j), rows));
  }
}

double project_out(double* vector, Columns<const double> basis, int rows, double* coordinates) {
  std::vector<double> part(basis.count);
  double squares = dot(vector, vector, rows);
  for (int pass = 0; pass < 2 && basis.count > 0; ++pass) {
    for (int j = 0; j < basis.count; ++j) part[j] = -dot(basis[j], vector, rows);
    add_combination(vector, basis, part.data(), rows);
    add_scaled(coordinates, -1, part.data(), basis.count);
    // Kahan and Parlett: one pass is enough unless much of the vector cancelled.
    const double before = std::exchange(squares, dot(vector, vector, rows));
    if (squares > before / 2) break;
  }
  return std::sqrt(squares);
}

std::vector<double> normalize(Columns<double> columns, int rows) {
  std::vector<double> lengths(columns.count);
  for (int j = 0; j < columns.count; ++j) {
    lengths[j] = std::sqrt(dot(columns[j], columns[j], rows));
    if (lengths[j] > 0) scale(columns[j], 1 / lengths[j], rows);
  }
  return lengths;
}

int orthonormalize(Columns<double> columns, int rows, double tolerance) {
  constexpr int most_singly = 128;
  if (columns.count > most_singly) return orthonormalize_by_panels(columns, rows, tolerance);
  std::vector<double> coordinates(columns.count);
  int rank = 0;
  for (int j = 0; j < columns.count; ++j) {
    const Columns<const double> basis{columns.first, columns.stride, rank};
    const double length = project_out(columns[j], basis, rows, coordinates.data());
    if (length > tolerance) standardize(columns[rank++], columns[j], rows, 0, 0, 1 / length);
  }
  return rank;
}

}  // namespace varsieve
