#pragma once

#include "predictors/predictors.hpp"

namespace varsieve {

/// Predictors that still have their rows, and so can serve a family other than least squares.
/// Vectors over the rows are padded with zeros, as the columns of a `Matrix` are.
class RowPredictors : public Predictors {
 public:
  using Predictors::Predictors;

  /// Readies `held`, which begins with those kept before. The calls below go by places in it.
  virtual void keep(std::span<const int> held) = 0;
  virtual void copy_kept(int place, double* out) const = 0;
  /// Adds the first columns, times `coefficients`, to `out`.
  virtual void add_kept(double* out, std::span<const double> coefficients) const = 0;
  /// Sets `out` to the products of the columns from `first` to `end` with `vectors`, which are
  /// orthogonal to the intercept.
  virtual void multiply_kept(Columns<double> out, int first, int end,
                             Columns<const double> vectors) const = 0;
  /// As `estimate`, for the products of all columns with any such `residual`.
  virtual void estimate_products(const double* residual, double slack, GradientEstimate& out) = 0;
};

std::unique_ptr<RowPredictors> make_row_predictors(const Design& design, const Blocks& blocks,
                                                   Job& job);

}  // namespace varsieve
