#include "assessment/rerun.hpp"

#include <algorithm>
#include <cmath>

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

/// For each variable of a model, which of the design's it is.
std::vector<int> sources_of(const FittedModel& fitted, const Design& design) {
  const Model& model = fitted.model;
  std::vector<int> sources(model.variables.size());
  for (std::size_t t = 0; t < model.terms.size(); ++t) {
    const Term& term = design.terms()[fitted.terms[t]];
    sources[model.terms[t].first] = term.first;
    if (term.is_product()) sources[model.terms[t].second] = term.second;
  }
  return sources;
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
  Frame frame{RowSet(static_cast<int>(rows.size())), model.variables, {}};
  std::vector<bool> has_unseen(rows.size());
  for (std::size_t variable = 0; const int source : sources_of(fitted, design))
    frame.cells.push_back(
        gather_cells(model.variables[variable++], design.frame(), source, rows, has_unseen));
  unseen += static_cast<int>(std::count(has_unseen.begin(), has_unseen.end(), true));
  return linear_predictor(model, frame, job);
}

std::vector<double> fitted_values(const FittedModel& fitted, const Design& design, Job& job) {
  Frame frame{design.frame().rows, fitted.model.variables, {}};
  for (const int source : sources_of(fitted, design))
    frame.cells.push_back(design.frame().cells[source]);
  return linear_predictor(fitted.model, frame, job);
}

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
