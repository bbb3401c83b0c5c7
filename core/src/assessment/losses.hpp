#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/constants.hpp"
#include "tuning/folds.hpp"

namespace varsieve {

enum class Loss { squared, absolute, log, brier, misclassification, auc };

std::string_view name_of(Loss loss);

/// A figure, and how much each row adds to its error. Those sum to zero. Sums and differences of
/// figures carry them along, which is what pairs a comparison.
struct Figure {
  double value = not_a_number;
  std::vector<double> influence = {};

  /// Adds `factor` times `other`, whose influences are those of `rows`, or else of every row.
  Figure& add(const Figure& other, double factor, std::span<const int> rows = {});
};

/// What happened in the rows that predictions are scored on.
///
/// A prediction is a linear predictor. Those of several responses follow one another, and their
/// losses are averaged.
struct Truth {
  explicit Truth(const Design& design);
  Truth(std::vector<double> values, std::vector<double> weights, bool binary);

  int rows() const { return static_cast<int>(weights.size()); }
  int responses() const { return static_cast<int>(values.size() / weights.size()); }
  std::vector<Loss> losses() const;
  /// Zero, with no row adding to it.
  Figure zero() const { return {0, std::vector<double>(rows())}; }

  /// The loss of each of `rows`. The AUC has none.
  std::vector<double> row_losses(Loss loss, std::span<const int> rows,
                                 std::span<const double> predictions) const;
  /// The weighted mean of one number a row, leaving out NaN.
  Figure mean(std::vector<double> of_rows) const;
  /// One less the AUC of `rows`, with their influences only, or NaN if they lack a class. Each row
  /// counts `copies` times if those are given.
  Figure misranking(std::span<const int> rows, std::span<const double> predictions,
                    std::span<const int> copies = {}) const;
  /// Of predictions for every row. For the AUC it is one less that, so that less is always better.
  Figure score(Loss loss, std::span<const double> predictions) const;
  /// The mean loss if the rows and their predictions were paired at random.
  double uninformed(Loss loss, std::span<const double> predictions) const;
  double standard_error(const Figure& figure) const;

  std::vector<double> values;
  std::vector<double> weights;
  double total_weight = 0;
  bool binary;
  /// Rows with one number here are not independent of each other. Empty without groups.
  std::vector<int> group_of_row;
};

}  // namespace varsieve
