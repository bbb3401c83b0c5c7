#include "experiments/designs/information.hpp"

#include <cmath>

#include "numeric/kernels.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// Replaces `information` by its Cholesky factor, and returns its log determinant.
double factorize(Matrix& information) {
  constexpr double least_pivot = 1e-7;  // Levels are of size 1, so less is rounding error.
  if (!cholesky(information, least_pivot)) return -infinity;
  double sum = 0;
  for (int j = 0; j < information.cols(); ++j) sum += 2 * std::log(information(j, j));
  return sum;
}

}  // namespace

Matrix information_of(Matrix prior, const Matrix& columns) {
  add_gram(prior.columns(), columns.columns(), columns.rows());
  return prior;
}

double log_det_of(Matrix information) {
  return factorize(information);
}

bool Information::reset(Matrix information, double ridge) {
  const int size = information.cols();
  for (int j = 0; j < size; ++j) information(j, j) += ridge;
  log_det_ = factorize(information);
  if (std::isinf(log_det_)) return false;
  const Matrix lower = inverse_transposed(information, size);
  inverse_ = information_of(Matrix(size, size), lower);
  mirror(inverse_);
  root_.reshape(size, size);
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i < size; ++i) root_(i, j) = lower(j, i);
  }
  return true;
}

void Information::multiply(double* out, const double* x) const {
  std::fill_n(out, inverse_.rows(), 0.0);
  add_combination(out, inverse_.columns(), x, inverse_.rows());
}

// The new row goes in first, since a saturated design is singular without the old one.
std::array<Information::Change, 2> Information::exchange(const double* x, double* v_x,
                                                         const double* z, const double* v_z) {
  const int size = inverse_.rows();
  const double growth = 1 + dot(z, v_z, size);
  add_scaled(v_x, -dot(x, v_z, size) / growth, v_z, size);
  const double shrinkage = 1 - dot(x, v_x, size);
  const std::array<Change, 2> changes{{{v_z, -1 / growth}, {v_x, 1 / shrinkage}}};
  for (const Change& change : changes)
    add_outer(inverse_.columns(), inverse_.columns(), change.factor, change.vector);
  log_det_ += std::log(growth * shrinkage);
  return changes;
}

}  // namespace varsieve
