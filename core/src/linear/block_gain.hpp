#pragma once

#include <optional>
#include <span>

#include "numeric/kernels.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {

/// The fall in RSS from adding columns whose residuals have the Gram matrix `block` and the
/// products `cross` with the response; both are overwritten. Returns nothing at a squared pivot
/// not above `least_pivot`, where a Gram matrix is not to be trusted.
inline std::optional<double> block_gain(Matrix& block, std::span<double> cross,
                                        double least_pivot) {
  if (!cholesky(block, least_pivot)) return {};
  solve_upper_transposed(block, cross);
  return dot(cross.data(), cross.data(), block.cols());
}

}  // namespace varsieve
