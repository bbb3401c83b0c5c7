#pragma once

#include "numeric/coarse_matrix.hpp"
#include "predictors/row_predictors.hpp"

namespace varsieve {

/// For wide data. Only the held columns are copied at full precision. The rest are checked in a
/// coarse copy, and the few near cases are read again from the table.
class DensePredictors final : public RowPredictors {
 public:
  DensePredictors(const Design& design, const Blocks& blocks, Job& job);

  bool is_small() const override { return blocks_.columns() <= 128; }
  void hold(std::span<const int> held, int first_new, Columns<double> out) override;
  void estimate(std::span<const int> held, std::span<const double> coefficients, double slack,
                GradientEstimate& out) override;
  void confirm(int block, GradientEstimate& estimate) override;
  void multiply(std::span<const int> columns, std::span<const double> values,
                std::span<double> out) override;

  void keep(std::span<const int> held) override;
  void copy_kept(int place, double* out) const override;
  void add_kept(double* out, std::span<const double> coefficients) const override;
  void multiply_kept(Columns<double> out, int first, int end,
                     Columns<const double> vectors) const override;
  void estimate_products(const double* residual, double slack, GradientEstimate& out) override;

 private:
  void prepare(int first_block, int end_block, Matrix& columns);
  /// The standard columns of some whole blocks.
  void load(std::span<const int> columns, Columns<double> out) const;
  /// A path multiplies by the same few columns again and again, so their products are kept.
  void multiply_by_gram(std::span<const int> columns, std::span<const double> values,
                        std::span<double> out);

  const Design& design_;
  int rows_;
  int threads_;
  std::vector<int> indices_;
  Matrix response_;
  CoarseMatrix coarse_;
  Matrix held_;
  /// Every column, made on the first call of `multiply`.
  Matrix all_;
  /// The columns of X'X used so far, where each is or -1, and a weight for each.
  Matrix gram_;
  std::vector<int> gram_places_;
  std::vector<double> gram_weights_;

  Matrix residual_;
  /// The residual of the latest pass over the coarse copy, and what that gave.
  Matrix passed_residual_;
  GradientEstimate passed_;
  Matrix scratch_;
};

}  // namespace varsieve
