#include "assessment/losses.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/sequence.hpp"
#include "logistic/outcomes.hpp"
#include "tuning/cross_validation.hpp"

namespace varsieve {
namespace {

[[gnu::always_inline]] inline double loss_of(Loss loss, double outcome, double prediction) {
  switch (loss) {
    case Loss::squared:
      return (outcome - prediction) * (outcome - prediction);
    case Loss::absolute:
      return std::abs(outcome - prediction);
    case Loss::log:
      return log_loss(outcome, prediction);
    case Loss::brier:
      return std::pow(outcome - probability_of(prediction), 2);
    default:
      return (prediction > 0) == (outcome > 0) ? 0 : 1;
  }
}

/// The mean of |a - b| over all pairs is the integral of F(1 - G) + G(1 - F).
double mean_distance(const double* a, const double* b, const std::vector<double>& shares) {
  const int rows = static_cast<int>(shares.size());
  const auto at = [&](int i) { return i < rows ? a[i] : b[i - rows]; };
  std::vector<int> order = sequence(2 * rows);
  std::ranges::sort(order, {}, at);
  std::array<double, 2> below{};
  double distance = 0;
  for (int k = 0; k + 1 < 2 * rows; ++k) {
    below[order[k] / rows] += shares[order[k] % rows];
    distance += (at(order[k + 1]) - at(order[k])) * (below[0] + below[1] - 2 * below[0] * below[1]);
  }
  return distance;
}

/// The mean of (a - b)^2 over all pairs.
double mean_squared_distance(const double* a, const double* b, const std::vector<double>& shares) {
  const int rows = static_cast<int>(shares.size());
  const double centre = dot(a, shares.data(), rows);
  double sum = 0;
  for (int i = 0; i < rows; ++i)
    sum += shares[i] * (std::pow(a[i] - centre, 2) + std::pow(b[i] - centre, 2));
  return sum;
}

std::vector<double> losses_in(const Truth& truth, Loss loss, const auto& rows,
                              std::span<const double> predictions) {
  const std::size_t count = rows.size();
  std::vector<double> losses(count);
  const double share = 1.0 / truth.responses();
  for (std::size_t j = 0; j < static_cast<std::size_t>(truth.responses()); ++j) {
    const double* outcomes = &truth.values[j * truth.rows()];
    for (std::size_t i = 0; const int row : rows) {
      losses[i] += share * loss_of(loss, outcomes[row], predictions[j * count + i]);
      ++i;
    }
  }
  return losses;
}

}  // namespace

std::string_view name_of(Loss loss) {
  constexpr std::array names{"squared", "absolute", "log", "brier", "misclassification", "auc"};
  return names[static_cast<int>(loss)];
}

Figure& Figure::add(const Figure& other, double factor, std::span<const int> rows) {
  value += factor * other.value;
  const int count = static_cast<int>(other.influence.size());
  if (rows.empty()) add_scaled(influence.data(), factor, other.influence.data(), count);
  for (int i = 0; i < count && !rows.empty(); ++i)
    influence[rows[i]] += factor * other.influence[i];
  return *this;
}

Truth::Truth(const Design& design)
    : values(design.read(design.columns())), weights(design.rows()), binary(design.is_binomial()) {
  if (design.groups() != nullptr) group_of_row = Units(design).of_row;
  for (int j = 1; j < design.responses(); ++j) {
    const std::vector<double> cells = design.read(design.columns() + j);
    values.insert(values.end(), cells.begin(), cells.end());
  }
  for (int row = 0; row < rows(); ++row) weights[row] = std::pow(design.root_weight(row), 2);
  total_weight = std::reduce(weights.begin(), weights.end());
}

Truth::Truth(std::vector<double> values, std::vector<double> weights, bool binary)
    : values(std::move(values)),
      weights(std::move(weights)),
      total_weight(std::reduce(this->weights.begin(), this->weights.end())),
      binary(binary) {}

std::vector<Loss> Truth::losses() const {
  if (binary) return {Loss::log, Loss::brier, Loss::misclassification, Loss::auc};
  return {Loss::squared, Loss::absolute};
}

std::vector<double> Truth::row_losses(Loss loss, std::span<const int> rows,
                                      std::span<const double> predictions) const {
  return losses_in(*this, loss, rows, predictions);
}

Figure Truth::mean(std::vector<double> of_rows) const {
  std::vector<double> known;
  double sum = dot(of_rows.data(), weights.data(), rows());
  if (std::isnan(sum)) {
    known = weights;
    for (int row = 0; row < rows(); ++row) {
      if (std::isnan(of_rows[row])) known[row] = of_rows[row] = 0;
    }
    sum = dot(of_rows.data(), weights.data(), rows());
  }
  const double total = known.empty() ? total_weight : std::reduce(known.begin(), known.end());
  standardize(of_rows.data(), of_rows.data(), rows(), sum / total, 0, 1 / total);
  multiply(of_rows.data(), (known.empty() ? weights : known).data(), rows());
  return {sum / total, std::move(of_rows)};
}

/// The influences are those of DeLong, DeLong and Clarke-Pearson (1988).
Figure Truth::misranking(std::span<const int> rows, std::span<const double> predictions,
                         std::span<const int> copies) const {
  const auto class_of = [&](int i) { return values[rows[i]] > 0 ? 1 : 0; };
  const auto weight_of = [&](int i) { return weights[rows[i]] * (copies.empty() ? 1 : copies[i]); };
  std::vector<int> order = sequence(static_cast<int>(rows.size()));
  std::array<double, 2> totals{};
  for (const int i : order) totals[class_of(i)] += weight_of(i);
  if (totals[0] == 0 || totals[1] == 0) return {};
  std::ranges::stable_sort(order, {}, [&](int i) { return predictions[i]; });

  // First the share of the other class that each row is on the wrong side of.
  Figure figure{0, std::vector<double>(rows.size())};
  std::array<double, 2> below{};
  for (auto first = order.begin(), last = first; first != order.end(); first = last) {
    std::array<double, 2> tied{};
    for (; last != order.end() && predictions[*last] == predictions[*first]; ++last)
      tied[class_of(*last)] += weight_of(*last);
    const std::array wrong{(below[1] + tied[1] / 2) / totals[1],
                           1 - (below[0] + tied[0] / 2) / totals[0]};
    for (const int i : std::span(first, last)) figure.influence[i] = wrong[class_of(i)];
    figure.value += wrong[1] * tied[1] / totals[1];
    below = {below[0] + tied[0], below[1] + tied[1]};
  }
  for (const int i : order)
    figure.influence[i] = (figure.influence[i] - figure.value) * weight_of(i) / totals[class_of(i)];
  return figure;
}

Figure Truth::score(Loss loss, std::span<const double> predictions) const {
  if (loss == Loss::auc) return misranking(sequence(rows()), predictions);
  return mean(losses_in(*this, loss, sequence(rows()), predictions));
}

double Truth::uninformed(Loss loss, std::span<const double> predictions) const {
  if (loss == Loss::auc) return 0.5;
  std::vector<double> shares = weights;
  scale(shares.data(), 1 / total_weight, rows());
  double sum = 0;
  if (binary) {
    const double rate = dot(values.data(), shares.data(), rows());
    for (int i = 0; i < rows(); ++i)
      sum += shares[i] *
             std::lerp(loss_of(loss, 0, predictions[i]), loss_of(loss, 1, predictions[i]), rate);
    return sum;
  }
  const auto between = loss == Loss::squared ? mean_squared_distance : mean_distance;
  for (std::size_t first = 0; first < values.size(); first += rows())
    sum += between(&values[first], &predictions[first], shares);
  return sum / responses();
}

double Truth::standard_error(const Figure& figure) const {
  if (std::isnan(figure.value) || rows() < 2) return not_a_number;
  std::vector<double> of_groups(group_of_row.empty() ? 0 : std::ranges::max(group_of_row) + 1);
  for (std::size_t row = 0; row < group_of_row.size(); ++row)
    of_groups[group_of_row[row]] += figure.influence[row];
  const std::vector<double>& sums = group_of_row.empty() ? figure.influence : of_groups;
  const double units = std::max<double>(std::ssize(sums) - std::ranges::count(sums, 0.0),
                                        2);  // Those that were scored.
  return std::sqrt(dot(sums.data(), sums.data(), static_cast<int>(sums.size())) * units /
                   (units - 1));
}

}  // namespace varsieve
