#include "tuning/cross_validation.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>

namespace varsieve {
namespace {

/// The standard error is the spread of the folds' errors over the root of their number in a repeat.
/// More repeats steady the curve, but add no data.
CvCurve summarize_folds(const std::vector<FoldScore>& scores, int folds) {
  const std::size_t settings = scores[0].squares.size();
  CvCurve curve{std::vector<double>(settings), std::vector<double>(settings)};
  double weight = 0;
  for (const FoldScore& score : scores) weight += score.weight;
  for (std::size_t s = 0; s < settings; ++s) {
    for (const FoldScore& score : scores) curve.errors[s] += score.squares[s] / weight;
    double variance = 0;
    for (const FoldScore& score : scores) {
      variance +=
          score.weight / weight * std::pow(score.squares[s] / score.weight - curve.errors[s], 2);
    }
    curve.standard_errors[s] =
        std::sqrt(variance / std::max(std::min<double>(folds, scores.size()) - 1, 1.0));
  }
  return curve;
}

int part_of(std::span<const int> fold_of_part, int fold) {
  return static_cast<int>(std::ranges::find(fold_of_part, fold) - fold_of_part.begin());
}

FoldScore score_digest(const Design& design, int part, std::span<const LinearFit> fits) {
  FoldScore score{.weight = std::pow(design.digests()->parts[part].factor(0, 0), 2)};
  for (const LinearFit& fit : fits)
    score.squares.push_back(design.squared_error(part, fit.columns, fit.values, fit.intercept));
  return score;
}

}  // namespace

Design training_rows(const Design& design, std::span<const int> fold_of_row, int fold) {
  if (design.digests() != nullptr) return design.without_digest(part_of(fold_of_row, fold));
  return design.without_rows([&](int row) { return fold_of_row[row] == fold; }, 1);
}

double log_loss(double outcome, double log_odds) {
  constexpr double least_probability = 1e-5;
  const double margin = outcome > 0 ? log_odds : -log_odds;
  return std::min(std::log1p(std::exp(-margin)), -std::log(least_probability));
}

FoldScore score_rows(const Design& design, std::span<const int> fold_of_row, int fold,
                     std::span<const LinearFit> fits) {
  if (design.digests() != nullptr) return score_digest(design, part_of(fold_of_row, fold), fits);
  std::vector<int> rows;
  FoldScore score;
  for (int row = 0; row < design.rows(); ++row) {
    if (fold_of_row[row] != fold) continue;
    rows.push_back(row);
    score.weight += std::pow(design.root_weight(row), 2);
  }
  std::map<int, std::vector<double>> known;
  const auto cells = [&](int column) -> const std::vector<double>& {
    std::vector<double>& picked = known[column];
    if (!picked.empty()) return picked;
    const std::vector<double> all = design.read(column);
    for (const int row : rows) picked.push_back(all[row]);
    return picked;
  };
  for (const LinearFit& fit : fits) {
    std::vector<double> predicted(rows.size(), fit.intercept);
    for (std::size_t i = 0; i < fit.columns.size(); ++i) {
      if (!std::isnan(fit.values[i]))
        add_scaled(predicted.data(), fit.values[i], cells(fit.columns[i]).data(),
                   static_cast<int>(rows.size()));
    }
    const std::vector<double>& observed = cells(design.columns());
    double& total = score.squares.emplace_back();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double loss = design.is_binomial() ? 2 * log_loss(observed[i], predicted[i])
                                               : std::pow(observed[i] - predicted[i], 2);
      total += std::pow(design.root_weight(rows[i]), 2) * loss;
    }
  }
  return score;
}

CvCurve cross_validate(const Folds& folds,
                       const std::function<FoldScorer(int, std::span<const int>)>& prepare,
                       Job& job) {
  std::vector<FoldScore> scores;
  std::atomic<int> done = 0;
  const auto run_repeat = [&](int repeat) {
    const std::vector<int> fold_of_row = folds.deal(repeat);
    const FoldScorer score = prepare(repeat, fold_of_row);
    std::vector<FoldScore> own(folds.count());
    parallel_for(own.size(), job, [&](std::size_t fold) {
      Job part = job.part();
      if (!job.should_stop())
        until_interrupted([&] { own[fold] = score(static_cast<int>(fold), part); });
      if (job.should_stop()) own[fold] = {};
      const double share = static_cast<double>(++done) / folds.count() / folds.repeats();
      job.report([&] { return Progress{share, "cross-validating"}; });
    });
    std::copy_if(own.begin(), own.end(), std::back_inserter(scores),
                 [](const FoldScore& one) { return one.weight > 0; });
  };
  for (int repeat = 0; repeat < folds.repeats() && !job.should_stop(); ++repeat)
    until_interrupted([&] { run_repeat(repeat); });
  if (job.should_stop() && scores.size() < 2) job.give_up("two folds were scored");
  return summarize_folds(scores, folds.count());
}

}  // namespace varsieve
