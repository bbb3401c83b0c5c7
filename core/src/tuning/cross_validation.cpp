#include "tuning/cross_validation.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"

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

}  // namespace

std::vector<int> shuffled(int count, std::mt19937_64& random) {
  std::vector<int> order = sequence(count);
  for (int i = count - 1; i > 0; --i) std::swap(order[i], order[random() % (i + 1)]);
  return order;
}

Folds::Folds(int rows, const Options& options, const Job& job)
    : rows_(rows),
      one_at_a_time_(options.resample == "loo"),
      count_(one_at_a_time_ ? std::max(1, static_cast<int>(std::lround(options.test_share * rows)))
                            : options.folds),
      repeats_(options.repeats),
      seed_(options.seed) {
  if (count_ > rows) {
    throw InputError(concat(count_of(rows, "row"), " cannot make ", count_, " folds. Pass ",
                            job.option("resample", "loo"), " or fewer folds."));
  }
  const int training = rows - (one_at_a_time_ ? 1 : (rows + count_ - 1) / count_);
  if (training < 3)
    throw InputError(
        concat("A fold would leave ", count_of(training, "row"), " to fit, which is too few."));
}

std::vector<int> Folds::deal(int repeat) const {
  std::mt19937_64 random(seed_ << 32U | static_cast<std::uint64_t>(repeat));
  std::vector<int> folds = shuffled(rows_, random);
  for (int& fold : folds) fold = !one_at_a_time_ ? fold % count_ : fold < count_ ? fold : -1;
  return folds;
}

FoldScore score_rows(const Design& design, std::span<const int> fold_of_row, int fold,
                     std::span<const LinearFit> fits) {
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
    std::vector<double> errors = cells(design.columns());
    for (std::size_t i = 0; i < fit.columns.size(); ++i) {
      if (!std::isnan(fit.values[i]))
        add_scaled(errors.data(), -fit.values[i], cells(fit.columns[i]).data(),
                   static_cast<int>(rows.size()));
    }
    double& squares = score.squares.emplace_back();
    for (std::size_t i = 0; i < rows.size(); ++i)
      squares += std::pow(design.root_weight(rows[i]) * (errors[i] - fit.intercept), 2);
  }
  return score;
}

CvCurve cross_validate(const Folds& folds,
                       const std::function<FoldScorer(int, std::span<const int>)>& prepare,
                       Job& job) {
  std::vector<FoldScore> scores;
  std::atomic<int> done = 0;
  for (int repeat = 0; repeat < folds.repeats() && !job.should_stop(); ++repeat) {
    const std::vector<int> fold_of_row = folds.deal(repeat);
    const FoldScorer score = prepare(repeat, fold_of_row);
    std::vector<FoldScore> own(folds.count());
    parallel_for(own.size(), job.threads(), [&](std::size_t fold) {
      Job part = job.part();
      if (!job.should_stop()) own[fold] = score(static_cast<int>(fold), part);
      if (job.should_stop()) own[fold] = {};
      const double share = static_cast<double>(++done) / folds.count() / folds.repeats();
      job.report([&] { return Progress{share, "cross-validating"}; });
    });
    std::copy_if(own.begin(), own.end(), std::back_inserter(scores),
                 [](const FoldScore& one) { return one.weight > 0; });
  }
  if (job.should_stop() && scores.size() < 2) job.give_up("two folds were scored");
  return summarize_folds(scores, folds.count());
}

}  // namespace varsieve
