#pragma once

#include "predictors/predictors.hpp"

namespace varsieve {

/// For tall data: every product of two columns is computed once, and the rows are not seen again.
class MomentPredictors final : public Predictors {
 public:
  /// A column's sum of squares counts as zero up to its `noise`, if any are given.
  MomentPredictors(const Design& design, const Blocks& blocks, Moments moments,
                   std::span<const double> noise = {});

  bool is_small() const override { return true; }
  void hold(std::span<const int> held, int first_new, Columns<double> out) override;
  void multiply(std::span<const int> columns, std::span<const double> values,
                std::span<double> out) override;

 private:
  Matrix gram_;
};

}  // namespace varsieve
