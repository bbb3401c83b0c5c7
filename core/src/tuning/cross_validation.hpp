#pragma once

#include <functional>
#include <random>
#include <vector>

#include "predictors/standardization.hpp"

namespace varsieve {

/// A random order of so many things that is the same under every standard library.
std::vector<int> shuffled(int count, std::mt19937_64& random);

/// Which rows each fold leaves out. It depends on the seed and the number of rows alone.
class Folds {
 public:
  Folds(int rows, const Options& options, const Job& job);

  int count() const { return count_; }
  int repeats() const { return repeats_; }
  bool cover_all_rows() const { return !one_at_a_time_ || count_ == rows_; }
  /// Each row's fold in one repeat. A row that is never left out has -1.
  std::vector<int> deal(int repeat) const;

 private:
  int rows_;
  bool one_at_a_time_;
  int count_;
  int repeats_;
  std::uint64_t seed_;
};

/// The weighted squared errors of some fits on a fold's rows, and the sum of those rows' weights.
struct FoldScore {
  std::vector<double> squares = {};
  double weight = 0;
};

/// Scores `fits` on the rows of `fold`.
FoldScore score_rows(const Design& design, std::span<const int> fold_of_row, int fold,
                     std::span<const LinearFit> fits);

/// Fits every setting of a method to the rows outside one fold, and scores them on those inside.
using FoldScorer = std::function<FoldScore(int fold, Job& job)>;

/// For each setting, the mean squared error and its standard error.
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
