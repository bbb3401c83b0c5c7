#pragma once

#include "predictors/predictors.hpp"

namespace varsieve {

/// For a sparse table. Centring would fill in its zeros, so a column is kept as its stored cells,
/// less a multiple of the intercept's column that enters each product as one number.
class SparsePredictors final : public Predictors {
 public:
  /// Throws `InputError` if any block has several columns.
  SparsePredictors(const Design& design, const Blocks& blocks);

  bool is_small() const override { return false; }
  void hold(std::span<const int> held, int first_new, Columns<double> out) override;
  void multiply(std::span<const int> columns, std::span<const double> values,
                std::span<double> out) override;

 private:
  void store(const Design& design, int column);
  /// Sets `work_` to the sum of the stored cells of `columns`, times `values`, and returns its
  /// product with the intercept.
  double combine(std::span<const int> columns, std::span<const double> values);
  double stored_product(int column, const std::vector<double>& vector) const;

  std::vector<std::size_t> starts_{0};
  std::vector<int> rows_;
  std::vector<double> values_;
  /// The product of each column's stored cells with the intercept's column, which has unit length.
  std::vector<double> centres_;
  std::vector<double> work_;
};

}  // namespace varsieve
