#include "assessment/baseline.hpp"

#include "logistic/outcomes.hpp"

namespace varsieve {

Baseline::Baseline(const Truth& truth) : truth_(truth) {
  for (std::size_t first = 0; first < truth.values.size(); first += truth.rows()) {
    Extent extent;
    widen(extent, &truth.values[first], truth.weights.data(), truth.rows());
    sums_.push_back(extent.excess);
  }
}

std::vector<double> Baseline::levels(const Round& round, int fold) const {
  const int rows = truth_.rows();
  std::vector<double> levels;
  for (std::size_t j = 0; j < sums_.size(); ++j) {
    const double* values = &truth_.values[j * rows];
    double sum = sums_[j];
    double total = truth_.total_weight;
    const auto change = [&](int row, int copies) {
      total += copies * truth_.weights[row];
      sum += copies * truth_.weights[row] * (values[row] - values[0]);
    };
    for (const int row : round.held[fold]) change(row, -1);
    for (int row = 0; row < std::ssize(round.copies); ++row) {
      if (round.copies[row] > 1) change(row, round.copies[row] - 1);
    }
    levels.push_back(truth_.binary ? log_odds_of(values[0] + sum / total)
                                   : values[0] + sum / total);
  }
  return levels;
}

std::vector<double> Baseline::predict(std::size_t rows) const {
  return for_rows(levels({.held = {{}}}, 0), rows);
}

std::vector<double> Baseline::for_rows(std::span<const double> levels, std::size_t rows) {
  std::vector<double> predictions;
  for (const double level : levels) predictions.insert(predictions.end(), rows, level);
  return predictions;
}

}  // namespace varsieve
