#pragma once

#include <string>
#include <vector>

#include "data/basis.hpp"

namespace varsieve {

/// The terms of a basis, and those of its responses that a criterion judges.
struct JointData {
  /// `basis`, which is that of `design`, must outlive this. A response that is constant, or repeats
  /// an earlier one in any units, would make the covariance singular. It is left out and noted.
  JointData(const Basis& basis, const Design& design, Job& job);

  /// The n of a criterion.
  int observations() const { return basis.observations; }

  const Basis& basis;
  /// The p of a criterion: the columns of the model matrix, repeated and screened ones included.
  int columns_offered;
  /// Centred, with unit length.
  Matrix responses;
  std::vector<std::string> names;
  /// Their sums of squares in their own units, alone and with those of their repeats.
  std::vector<double> totals;
  std::vector<double> totals_with_repeats;
};

}  // namespace varsieve
