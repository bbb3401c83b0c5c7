#pragma once

#include <span>
#include <string>
#include <vector>

#include "assessment/losses.hpp"

namespace varsieve {

struct NamedFigure {
  std::string estimator;
  Figure figure;
};

/// One loss of one procedure, gathered over the resamples.
class ErrorTally {
 public:
  ErrorTally(const Truth& truth, Loss loss);

  Loss loss() const { return loss_; }
  /// Predictions for rows that the fit did not see. Unless the loss is the AUC, a fit's rows may
  /// come in parts, and threads may add different rows at once.
  void add_held_out(std::span<const int> rows, std::span<const double> predictions);
  /// Predictions for every row, from a fit that had so many `copies` of each.
  void add_drawn(std::span<const int> copies, std::span<const double> predictions);

  /// Each row's losses are averaged, and then the rows. The AUC is instead averaged over the
  /// resamples: each fit has its own level, so pooling their predictions would bias it.
  Figure held_out() const;
  /// The estimates of Efron (1983) and Efron and Tibshirani (1997), with .632+ last. `fitted` are
  /// the predictions of the fit to all rows.
  std::vector<NamedFigure> bootstrap(std::span<const double> fitted) const;

 private:
  const Truth* truth_;
  Loss loss_;
  /// For a loss that rows have: the sum of each one's, and its number of terms. For the AUC: the
  /// sum of the resamples', and their number.
  Figure held_;
  std::vector<int> times_;
  Figure optimism_;
  int draws_ = 0;
};

}  // namespace varsieve
