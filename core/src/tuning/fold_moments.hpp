#pragma once

#include <memory>

#include "predictors/predictors.hpp"
#include "tuning/cross_validation.hpp"

namespace varsieve {

/// The moments of each fold of tall data, from one pass. A fold's training moments are the total
/// less its own, and its errors follow from its own, so cross-validation costs little more than one
/// fit.
class FoldMoments {
 public:
  /// Whether so many folds are large enough, and few enough, for each to have its moments.
  static bool can_hold(const Design& design, int folds);
  static bool suit(const Design& design, const Folds& folds);

  FoldMoments(const Design& design, std::span<const int> fold_of_row, int folds, Job& job);

  /// For the rows outside `fold`, or for all if it is negative.
  Moments outside(int fold) const;
  /// For all rows but a few.
  Moments without(std::span<const int> rows) const;
  /// False if a column varies so little in `part` that the subtraction left mostly rounding error.
  bool keeps_digits(const Moments& part) const;
  std::unique_ptr<Predictors> training(const Blocks& blocks, int fold) const;
  FoldScore score(int fold, std::span<const LinearFit> fits) const;

 private:
  Moments centred(Matrix products) const;

  const Design& design_;
  /// Of the design's columns, its response and the roots of its weights.
  std::vector<Matrix> grams_;
  Matrix total_;
};

}  // namespace varsieve
