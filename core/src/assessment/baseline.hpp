#pragma once

#include <span>
#include <vector>

#include "assessment/losses.hpp"
#include "assessment/resampling.hpp"

namespace varsieve {

/// The intercept alone.
class Baseline {
 public:
  explicit Baseline(const Truth& truth);

  /// What it predicts for each response, from one resample.
  std::vector<double> levels(const Round& round, int fold) const;
  /// So many rows of the prediction from all rows, or of those levels.
  std::vector<double> predict(std::size_t rows) const;
  static std::vector<double> for_rows(std::span<const double> levels, std::size_t rows);

 private:
  const Truth& truth_;
  /// For each response, the weighted sum of its differences from its first value.
  std::vector<double> sums_;
};

}  // namespace varsieve
