#include "assessment/error_tally.hpp"

#include <algorithm>
#include <cmath>

#include "base/sequence.hpp"

namespace varsieve {

ErrorTally::ErrorTally(const Truth& truth, Loss loss)
    : truth_(&truth),
      loss_(loss),
      held_(truth.zero()),
      times_(loss == Loss::auc ? 1 : truth.rows()) {}

void ErrorTally::add_held_out(std::span<const int> rows, std::span<const double> predictions) {
  if (loss_ == Loss::auc) {
    const Figure figure = truth_->misranking(rows, predictions);
    if (std::isnan(figure.value)) return;
    held_.add(figure, 1, rows);
    ++times_[0];
    return;
  }
  const std::vector<double> losses = truth_->row_losses(loss_, rows, predictions);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    held_.influence[rows[i]] += losses[i];
    ++times_[rows[i]];
  }
}

void ErrorTally::add_drawn(std::span<const int> copies, std::span<const double> predictions) {
  const std::vector<int> all = sequence(truth_->rows());
  if (draws_ == 0) optimism_ = truth_->zero();
  if (loss_ == Loss::auc) {
    const Figure drawn = truth_->misranking(all, predictions, copies);
    if (std::isnan(drawn.value)) return;
    optimism_.add(truth_->misranking(all, predictions), 1).add(drawn, -1);
  } else {
    const double total = truth_->total_weight;
    double drawn = 0;
    for (const int row : all) drawn += truth_->weights[row] * copies[row];
    std::vector<double> losses = truth_->row_losses(loss_, all, predictions);
    for (const int row : all) losses[row] *= 1 - copies[row] * total / drawn;
    optimism_.add(truth_->mean(std::move(losses)), 1);
  }
  ++draws_;
}

Figure ErrorTally::held_out() const {
  if (loss_ == Loss::auc)
    return times_[0] > 0 ? truth_->zero().add(held_, 1.0 / times_[0]) : Figure{};
  std::vector<double> means = held_.influence;
  for (std::size_t row = 0; row < means.size(); ++row) {
    if (times_[row] != 1) means[row] = times_[row] > 0 ? means[row] / times_[row] : not_a_number;
  }
  return truth_->mean(std::move(means));
}

std::vector<NamedFigure> ErrorTally::bootstrap(std::span<const double> fitted) const {
  constexpr double seen = 0.632;
  constexpr double unseen = 0.368;
  const Figure training = truth_->score(loss_, fitted);
  const Figure out_of_bag = held_out();
  const auto blend = [&](double weight) {
    return truth_->zero().add(training, 1 - weight).add(out_of_bag, weight);
  };
  const double uninformed = truth_->uninformed(loss_, fitted);
  const double excess = std::max(std::min(out_of_bag.value, uninformed) - training.value, 0.0);
  const double overfit = excess > 0 ? excess / (uninformed - training.value) : 0;
  const double extra_weight = unseen * seen * overfit / (1 - unseen * overfit);
  Figure plus = blend(seen + extra_weight);
  plus.value = blend(seen).value + excess * extra_weight;
  return {
      {"optimism_corrected", draws_ > 0 ? Figure(training).add(optimism_, 1.0 / draws_) : Figure{}},
      {"out_of_bag", out_of_bag},
      {"632", blend(seen)},
      {"632plus", std::move(plus)}};
}

}  // namespace varsieve
