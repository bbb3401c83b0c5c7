#include "predictors/predictors.hpp"

#include "base/sequence.hpp"
#include "data/compress.hpp"
#include "predictors/dense_predictors.hpp"
#include "predictors/moment_predictors.hpp"
#include "predictors/sparse_predictors.hpp"

namespace varsieve {

void Predictors::estimate(std::span<const int> held, std::span<const double> coefficients,
                          double /*slack*/, GradientEstimate& out) {
  multiply(held, coefficients, out.values);
  for (std::size_t j = 0; j < cross_.size(); ++j) out.values[j] = cross_[j] - out.values[j];
}

bool suits_moments(const Design& design) {
  constexpr int most_columns = 4096;
  if (!design.has_cells()) return true;
  return !design.is_sparse() && design.columns() <= std::min(most_columns, design.rows() * 2 / 3);
}

std::unique_ptr<RowPredictors> make_row_predictors(const Design& design, const Blocks& blocks,
                                                   Job& job) {
  if (design.is_sparse()) return std::make_unique<SparsePredictors>(design, blocks);
  return std::make_unique<DensePredictors>(design, blocks, job);
}

std::unique_ptr<Predictors> make_predictors(const Design& design, const Blocks& blocks, Job& job) {
  if (!suits_moments(design)) return make_row_predictors(design, blocks, job);
  Matrix gram = gram_of(design, sequence(design.columns() + 1), job);
  return std::make_unique<MomentPredictors>(
      design, blocks, Moments{std::move(gram), means_of(design), design.total_weight()});
}

}  // namespace varsieve
