#pragma once

#include "predictors/row_predictors.hpp"

namespace varsieve {

/// For a sparse table. Centring would fill in its zeros, so a column is kept as its stored cells,
/// less a multiple of the intercept's column that enters each product as one number.
class SparsePredictors final : public RowPredictors {
 public:
  /// Throws `InputError` if any block has several columns.
  SparsePredictors(const Design& design, const Blocks& blocks);

  bool is_small() const override { return false; }
  void hold(std::span<const int> held, int first_new, Columns<double> out) override;
  void multiply(std::span<const int> columns, std::span<const double> values,
                std::span<double> out) override;

  void keep(std::span<const int> held) override;
  void copy_kept(int place, double* out) const override;
  void add_kept(double* out, std::span<const double> coefficients) const override;
  void multiply_kept(Columns<double> out, int first, int end,
                     Columns<const double> vectors) const override;
  void estimate_products(const double* residual, double slack, GradientEstimate& out) override;

 private:
  void store(const Design& design, int column);
  /// Adds to `out` the stored cells of `columns`, times `values`, and returns the product of what
  /// it added with the intercept.
  double add_stored(double* out, std::span<const int> columns,
                    std::span<const double> values) const;
  /// The same, into an empty `work_`.
  double combine(std::span<const int> columns, std::span<const double> values);
  double stored_product(int column, const double* vector) const;

  std::vector<std::size_t> starts_{0};
  std::vector<int> rows_;
  std::vector<double> values_;
  /// The product of each column's stored cells with the intercept's column, which has unit length.
  std::vector<double> centres_;
  std::vector<double> work_;
  std::vector<double> intercept_;
  std::vector<int> kept_;
};

}  // namespace varsieve
