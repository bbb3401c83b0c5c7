#include "assessment/rerun.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/sequence.hpp"
#include "data/compress.hpp"
#include "logistic/outcomes.hpp"
#include "selection/prepare_design.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// The cells of a model's variable in some rows, as the model codes them.
Column gather_cells(const Variable& variable, const Frame& frame, int source,
                    std::span<const int> rows, std::vector<bool>& unseen) {
  const Column& all = frame.cells[source];
  std::vector<double> cells(rows.size());
  std::ranges::transform(rows, cells.begin(), [&](int row) { return all[frame.rows[row]]; });
  const std::vector<std::string>& levels = frame.variables[source].levels;
  if (variable.levels.size() < levels.size()) {
    std::vector<std::size_t> codes;  // A resample keeps the order of its levels.
    for (std::size_t next = 0; const std::string& level : levels) {
      const bool seen = next < variable.levels.size() && variable.levels[next] == level;
      codes.push_back(seen ? next++ : variable.levels.size());
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t code = codes[static_cast<std::size_t>(cells[i])];
      if (code == variable.levels.size()) unseen[i] = true;
      cells[i] = static_cast<double>(code);
    }
  }
  return Column::numbers({}, std::move(cells));
}

}  // namespace

bool TrainingRows::suit_moments(const Design& design, const Options& options) {
  constexpr int fewest_rows = 512;
  // A product is coded from the means of the rows that are fitted, so its column changes.
  const bool has_products = std::ranges::any_of(design.terms(), &Term::is_product);
  return !design.is_binomial() && design.responses() == 1 && !has_products &&
         suits_moments(design) && design.rows() >= std::max(fewest_rows, 4 * design.columns()) &&
         options.criterion != "cv" && !options.prescreen && !(options.permutations > 0) &&
         !options.li_lin;
}

TrainingRows::TrainingRows(const Design& design, const Round& round, bool wants_moments, Job& job)
    : design_(design), round_(round) {
  if (!wants_moments || !round.copies.empty()) return;
  const int groups = std::ranges::max(round.fold_of_row) + 1;
  by_row_ = !FoldMoments::can_hold(design, groups);
  if (by_row_) {
    moments_.emplace(design, std::vector<int>(design.rows()), 1, job);
  } else {
    moments_.emplace(design, round.fold_of_row, groups, job);
  }
}

std::optional<Design> TrainingRows::summarized(int fold, Job& job) const {
  if (!moments_) return {};
  const std::span<const int> held = fold < 0 ? std::span<const int>() : round_.held[fold];
  Moments moments = by_row_ ? moments_->without(held) : moments_->outside(fold);
  if (!moments_->keeps_digits(moments)) return {};
  int observations = design_.observations();
  for (const int row : held) observations -= design_.count(row);
  Design part = design_.summarized(std::move(moments),
                                   design_.rows() - static_cast<int>(held.size()), observations);
  if (!compress_by_gram(part, sequence(part.columns() + 1), job)) return {};
  return part;
}

Rerun rerun(const Design& training, const Options& options, Job& job) {
  if (training.responses() == 1 && training.factor(training.columns()) == 0)
    return {.obstacle = "The response has only one value or class there."};
  try {
    check_family(training, options, job);
    return {fit_procedure(training, options, job)};
  } catch (const InputError& error) {
    return {.obstacle = error.what()};
  }
}

std::vector<double> predict_rows(const FittedModel& fitted, const Design& design,
                                 std::span<const int> rows, int& unseen, Job& job) {
  const Model& model = fitted.model;
  std::map<int, int> sources;
  for (std::size_t t = 0; t < model.terms.size(); ++t) {
    const Term& term = design.terms()[fitted.terms[t]];
    sources[model.terms[t].first] = term.first;
    if (term.is_product()) sources[model.terms[t].second] = term.second;
  }
  Frame frame{RowSet(static_cast<int>(rows.size())), model.variables, {}};
  std::vector<bool> has_unseen(rows.size());
  for (const auto& [variable, source] : sources)
    frame.cells.push_back(
        gather_cells(model.variables[variable], design.frame(), source, rows, has_unseen));
  unseen += static_cast<int>(std::count(has_unseen.begin(), has_unseen.end(), true));
  return linear_predictor(model, frame, job);
}

Baseline::Baseline(const Truth& truth)
    : truth_(truth), total_(std::accumulate(truth.weights.begin(), truth.weights.end(), 0.0)) {
  for (std::size_t first = 0; first < truth.values.size(); first += truth.rows()) {
    double& sum = sums_.emplace_back();
    for (int row = 0; row < truth.rows(); ++row)
      sum += truth.weights[row] * (truth.values[first + row] - truth.values[first]);
  }
}

std::vector<double> Baseline::predict(std::size_t rows, const Round& round, int fold) const {
  std::vector<double> sums = sums_;
  double total = total_;
  const auto change = [&](int row, int copies) {
    const double weight = copies * truth_.weights[row];
    total += weight;
    for (std::size_t j = 0, first = 0; j < sums.size(); ++j, first += truth_.rows())
      sums[j] += weight * (truth_.values[first + row] - truth_.values[first]);
  };
  for (const int row : round.held[fold]) change(row, -1);
  for (int row = 0; row < std::ssize(round.copies); ++row) {
    if (round.copies[row] > 1) change(row, round.copies[row] - 1);
  }
  return spread(sums, total, rows);
}

std::vector<double> Baseline::spread(const std::vector<double>& sums, double total,
                                     std::size_t rows) const {
  std::vector<double> predictions;
  for (std::size_t j = 0; j < sums.size(); ++j) {
    const double mean = truth_.values[j * truth_.rows()] + sums[j] / total;
    predictions.insert(predictions.end(), rows, truth_.binary ? log_odds_of(mean) : mean);
  }
  return predictions;
}

}  // namespace varsieve
