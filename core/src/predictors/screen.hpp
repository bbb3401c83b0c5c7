#pragma once

#include <span>
#include <vector>

#include "predictors/working_set.hpp"

namespace varsieve {

/// Watches the blocks outside a working set. A block belongs out of the fit while the length of its
/// gradient is at most a *level* times its weight; that length over the weight is its *pull*.
class Screen {
 public:
  Screen(WorkingSet& set, std::span<const double> weights);

  /// The outside blocks that pull harder than `level` at these coefficients, hardest first.
  std::vector<int> violators(std::span<const double> coefficients, double level);
  /// The hardest pull of any penalised block, given the gradient of the held ones.
  double hardest_pull(std::span<const double> coefficients, std::span<const double> gradient);
  /// At most so many outside blocks that will probably pull harder than `level`, judging by the
  /// last two levels checked. The gradient is linear in the level between knots.
  std::vector<int> likely(double level, std::size_t most) const;
  /// A gradient this small is rounding error.
  double noise() const { return noise_; }

 private:
  bool is_outside(int block) const { return set_.position(set_.blocks().first(block)) < 0; }
  /// The length of a block's gradient, with so many errors added.
  double length(int block, double errors) const;

  WorkingSet& set_;
  std::span<const double> weights_;
  double least_weight_;
  double noise_;
  GradientEstimate now_;
  double level_ = 0;
  std::vector<double> before_;
  double level_before_ = 0;
};

}  // namespace varsieve
