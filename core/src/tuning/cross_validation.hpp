#pragma once

#include <functional>
#include <vector>

#include "predictors/standardization.hpp"
#include "tuning/folds.hpp"

namespace varsieve {

/// The weighted squared errors or deviances of some fits on a fold's rows, and the sum of those
/// rows' weights.
struct FoldScore {
  std::vector<double> squares = {};
  double weight = 0;
};

/// Minus the log of the probability that these log odds give to an outcome of 0 or 1. A separated
/// fit is certain, and one wrong row would outweigh all others, so no probability counts as less
/// than 1e-5.
double log_loss(double outcome, double log_odds);

/// The design on the rows outside `fold`.
Design training_rows(const Design& design, std::span<const int> fold_of_row, int fold);

/// Scores `fits` on the rows of `fold`.
FoldScore score_rows(const Design& design, std::span<const int> fold_of_row, int fold,
                     std::span<const LinearFit> fits);

/// Fits every setting of a method to the rows outside one fold, and scores them on those inside.
using FoldScorer = std::function<FoldScore(int fold, Job& job)>;

/// For each setting, the mean of those and its standard error.
struct CvCurve {
  std::vector<double> errors;
  std::vector<double> standard_errors;
};

/// `prepare` is given each repeat and its folds in turn. Folds run in parallel, and the result does
/// not depend on the threads. A time limit leaves out the folds that it cuts short.
CvCurve cross_validate(
    const Folds& folds,
    const std::function<FoldScorer(int repeat, std::span<const int> fold_of_row)>& prepare,
    Job& job);

}  // namespace varsieve
