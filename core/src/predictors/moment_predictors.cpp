#include "predictors/moment_predictors.hpp"

#include <algorithm>

namespace varsieve {

MomentPredictors::MomentPredictors(const Design& design, const Blocks& blocks, Moments moments,
                                   std::span<const double> noise)
    : Predictors(blocks, {design, blocks, std::move(moments.means), moments.total_weight}),
      gram_(std::move(moments.gram)) {
  const int response = blocks.columns();
  for (int block = 0; block < blocks.count(); ++block) {
    const int first = blocks.first(block);
    const int width = blocks.width(block);
    const double zero = noise.empty() ? 0 : *std::max_element(&noise[first], &noise[first + width]);
    if (width == 1) {
      standardization_.set(first, gram_(first, first), zero);
      continue;
    }
    Matrix own(width, width);
    for (int j = 0; j < width; ++j) std::copy_n(&gram_(first, first + j), j + 1, own.col(j));
    standardization_.set(block, own, zero);
  }
  mirror(gram_);
  for (int side = 0; side < 2; ++side) {
    for (int block = 0; block < blocks.count(); ++block) {
      standardization_.apply(block, gram_.columns(blocks.first(block), blocks.width(block)),
                             gram_.rows());
    }
    scale(gram_.col(response), standardization_.response_scale(), gram_.rows());
    for (int j = 0; j <= response && side == 0; ++j) {
      for (int i = 0; i < j; ++i) std::swap(gram_(i, j), gram_(j, i));
    }
  }
  std::copy_n(gram_.col(response), response, cross_.begin());
  null_loss_ = std::max(gram_(response, response), 0.0);
}

void MomentPredictors::hold(std::span<const int> held, int first_new, Columns<double> out) {
  for (int j = first_new; j < std::ssize(held); ++j) {
    const double* products = gram_.col(held[j]);
    for (int i = 0; i <= j; ++i) out[j - first_new][i] = products[held[i]];
  }
}

void MomentPredictors::multiply(std::span<const int> columns, std::span<const double> values,
                                std::span<double> out) {
  std::fill(out.begin(), out.end(), 0.0);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (values[i] != 0) add_scaled(out.data(), values[i], gram_.col(columns[i]), blocks_.columns());
  }
}

}  // namespace varsieve
