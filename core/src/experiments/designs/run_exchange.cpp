// Replacing the row x by z multiplies the determinant by (1 + z'Vz)(1 - x'Vx) + (x'Vz)^2.

#include <algorithm>
#include <cmath>

#include "base/sequence.hpp"
#include "experiments/designs/exchange.hpp"
#include "experiments/designs/information.hpp"
#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

/// Writes that ratio for each candidate z, and returns the largest.
VARSIEVE_KERNEL double find_ratios(double* ratios, const double* variances, const double* products,
                                   double leverage, int count) {
  simd::Lanes most = {};
  for (int i = 0; i < count; i += simd::width) {
    const simd::Lanes product = *simd::at(products + i);
    const simd::Lanes ratio = (1 + *simd::at(variances + i)) * (1 - leverage) + product * product;
    *simd::at(ratios + i) = ratio;
    most = ratio > most ? ratio : most;
  }
  return std::max(std::max(most[0], most[1]), std::max(most[2], most[3]));
}

class RunSearch {
 public:
  RunSearch(const ExchangeProblem& problem, const CandidateRuns& candidates, Stream& stream,
            Job& job)
      : problem_(problem),
        candidates_(candidates),
        stream_(stream),
        job_(job),
        count_(candidates.levels.rows()),
        variances_(count_, 1),
        scratch_(count_, 3),
        rows_(problem.model.parameters(), 4) {
    const std::vector<int> order = stream.order(count_);
    for (int run = 0; run < problem.runs; ++run) chosen_.push_back(order[run % count_]);
  }

  Attempt run(int patience) {
    if (!refresh(0)) {
      refresh(starting_ridge);
      converge();
      if (!refresh(0)) return {};
    }
    converge();
    std::vector<int> best = chosen_;
    double record = information_.log_det();
    const int exchanges_per_refresh = 10 * problem_.model.parameters();  // Rounding errors add up.
    for (int idle = 0; idle < patience && record < problem_.bound - log_det_tolerance; ++idle) {
      if (job_.should_stop() || (exchanges_ > exchanges_per_refresh && !refresh(0))) break;
      kick();
      converge();
      if (information_.log_det() <= record + log_det_tolerance) continue;
      best = chosen_;
      record = information_.log_det();
      idle = -1;
    }
    return {pick_runs(candidates_.levels, best), record, best};
  }

 private:
  bool refresh(double ridge) {
    exchanges_ = 0;
    const Matrix columns = pick_runs(candidates_.columns, chosen_);
    if (!information_.reset(information_of(problem_.prior, columns), ridge)) return false;
    variances_.fill_zero();
    for (int j = 0; j < rows_.rows(); ++j) {
      multiply_candidates(scratch_.col(0), information_.root().col(j), j + 1);
      add_squares(variances_.col(0), 1, scratch_.col(0), count_);
    }
    return true;
  }

  /// The product of each candidate's row with a vector that is zero past `size`.
  void multiply_candidates(double* out, const double* vector, int size) const {
    std::fill_n(out, count_, 0.0);
    add_combination(out, candidates_.columns.columns(0, size), vector, count_);
  }

  /// Runs with their leverages rounded, so that ties stay ties, least first.
  std::vector<int> weakest_runs() const {
    std::vector<int> runs = sequence(problem_.runs);
    const auto leverage = [&](int run) {
      return static_cast<long long>(variances_(chosen_[run], 0) / log_det_tolerance + 0.3);
    };
    std::stable_sort(runs.begin(), runs.end(),
                     [&](int a, int b) { return leverage(a) < leverage(b); });
    runs.resize(std::min(candidates_.exchange_size, problem_.runs));
    return runs;
  }

  void converge() {
    constexpr double least_ratio = 1 + 1e-6;
    for (bool changed = true; changed;) {
      changed = false;
      for (const int run : weakest_runs()) {
        if (job_.should_stop()) return;
        const double most = rate_candidates(run);
        if (most <= least_ratio) continue;
        replace(run, first_above(most * (1 - log_det_tolerance), 0));
        changed = true;
      }
    }
  }

  void kick() {
    constexpr int runs_kicked = 2;
    constexpr double least_ratio = 0.05;  // Well clear of a singular design.
    for (int kicks = 0; kicks < runs_kicked; ++kicks) {
      const int run = stream_.below(problem_.runs);
      if (rate_candidates(run) > least_ratio)
        replace(run, first_above(least_ratio, stream_.below(count_)));
    }
  }

  /// Finds the ratio of each candidate in place of `run`, and returns the largest.
  double rate_candidates(int run) {
    load(chosen_[run], 0);
    double* ratios = scratch_.col(2);
    const double most = find_ratios(ratios, variances_.col(0), scratch_.col(0),
                                    variances_(chosen_[run], 0), count_);
    if (!candidates_.distinct) return most;
    for (const int used : chosen_) ratios[used] = 0;
    return *std::max_element(ratios, ratios + count_);
  }

  int first_above(double ratio, int candidate) const {
    while (scratch_(candidate, 2) < ratio) candidate = (candidate + 1) % count_;
    return candidate;
  }

  /// Puts a candidate's row x, V x and the products of that with all candidates in a slot.
  void load(int candidate, int slot) {
    double* row = rows_.col(2 * slot);
    problem_.model.fill_row(row, candidates_.levels, candidate);
    information_.multiply(rows_.col(2 * slot + 1), row);
    multiply_candidates(scratch_.col(slot), rows_.col(2 * slot + 1), rows_.rows());
  }

  /// `run` must be the one that candidates were last rated for.
  void replace(int run, int candidate) {
    load(candidate, 1);
    const auto [added, removed] =
        information_.exchange(rows_.col(0), rows_.col(1), rows_.col(2), rows_.col(3));
    add_scaled(scratch_.col(0), added.factor * scratch_(candidate, 0), scratch_.col(1), count_);
    add_squares(variances_.col(0), added.factor, scratch_.col(1), count_);
    add_squares(variances_.col(0), removed.factor, scratch_.col(0), count_);
    chosen_[run] = candidate;
    ++exchanges_;
  }

  const ExchangeProblem& problem_;
  const CandidateRuns& candidates_;
  Stream& stream_;
  Job& job_;
  int count_;
  int exchanges_ = 0;
  std::vector<int> chosen_;
  Information information_;
  /// z'Vz for each candidate.
  Matrix variances_;
  Matrix scratch_;
  Matrix rows_;
};

}  // namespace

Attempt exchange_runs(const ExchangeProblem& problem, const CandidateRuns& candidates, int patience,
                      Stream& stream, Job& job) {
  return RunSearch(problem, candidates, stream, job).run(patience);
}

}  // namespace varsieve
