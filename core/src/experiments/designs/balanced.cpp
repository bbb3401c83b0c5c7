#include "experiments/designs/balanced.hpp"

#include <cmath>
#include <set>

#include "experiments/designs/bounds.hpp"
#include "experiments/designs/hadamard.hpp"
#include "experiments/designs/information.hpp"
#include "numeric/distributions.hpp"
#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

/// An orthogonal design if one has room. Otherwise Lin's construction: the runs of one twice as
/// large in which its last factor is high.
Matrix constructed_columns(int runs, int factors) {
  if (auto whole = plackett_burman(runs); whole && factors < runs) return *whole;
  const std::optional<Matrix> doubled = plackett_burman(2 * runs);
  if (!doubled) return {};
  std::vector<int> high;
  for (int run = 0; run < 2 * runs; ++run) {
    if ((*doubled)(run, doubled->cols() - 1) > 0) high.push_back(run);
  }
  Matrix half = pick_runs(*doubled, high);
  half.shrink(runs, half.cols() - 1);
  return half;
}

/// All its numbers are whole, so nothing is ever rounded.
class SwapSearch {
 public:
  explicit SwapSearch(Matrix levels)
      : runs_(levels.rows()),
        factors_(levels.cols()),
        levels_(std::move(levels)),
        banned_until_(runs_, factors_),
        run_products_(runs_, runs_),
        pulls_(runs_, 1) {
    for (int j = 0; j < factors_; ++j) count_column(j, 1);
  }

  Attempt run(int patience, Stream& stream, Job& job) {
    const double bound = es2_bound(runs_, factors_);
    Attempt best{levels_, -es2_of(levels_)};
    for (int idle = 0; idle < patience && -best.score > bound + log_det_tolerance; ++idle) {
      Swap swap;
      for (int j = 0; j < factors_; ++j) find_swap(j, swap);
      if (std::isinf(swap.change) || job.should_stop()) break;
      count_column(swap.factor, -1);
      for (const int run : {swap.high, swap.low}) {
        levels_(run, swap.factor) *= -1;
        banned_until_(run, swap.factor) = moves_ + 2 + stream.below(runs_ / 2 + 2);
      }
      count_column(swap.factor, 1);
      ++moves_;
      excess_ += swap.change;
      if (excess_ >= 0) continue;
      best = {levels_, -es2_of(levels_)};
      excess_ = 0;
      idle = -1;
    }
    return best;
  }

 private:
  struct Swap {
    /// In the sum of s^2 over pairs.
    double change = infinity;
    int factor = 0;
    int high = 0;
    int low = 0;
  };

  void count_column(int factor, double sign) {
    add_outer(run_products_.columns(), run_products_.columns(), sign, levels_.col(factor));
  }

  /// A column x adds x'Mx to the sum of s^2, where M is X X' without that column.
  void find_swap(int factor, Swap& best) {
    const double* x = levels_.col(factor);
    const double* bans = banned_until_.col(factor);
    double* pulls = pulls_.col(0);
    standardize(pulls, x, runs_, 0, 0, -runs_);
    add_combination(pulls, run_products_.columns(), x, runs_);
    lows_.clear();
    for (int run = 0; run < runs_; ++run) {
      if (x[run] < 0) lows_.push_back(run);
    }
    for (int high = 0; high < runs_; ++high) {
      if (x[high] < 0) continue;
      const double base = 8 * (factors_ - 2) - 4 * pulls[high];
      for (const int low : lows_) {
        const Swap swap{base + 4 * pulls[low] - 8 * run_products_(low, high), factor, high, low};
        if (swap.change >= best.change) continue;
        const bool is_free = bans[high] <= moves_ && bans[low] <= moves_;
        if ((is_free || excess_ + swap.change < 0) && !makes_twin(swap)) best = swap;
      }
    }
  }

  bool makes_twin(const Swap& swap) const {
    for (int j = 0; j < factors_; ++j) {
      const double shift = 2 * (levels_(swap.low, j) - levels_(swap.high, j));
      if (shift != 0 &&
          std::abs(dot(levels_.col(j), levels_.col(swap.factor), runs_) + shift) == runs_)
        return true;
    }
    return false;
  }

  int runs_;
  int factors_;
  int moves_ = 0;
  /// The sum of s^2, less that of the best design so far.
  double excess_ = 0;
  Matrix levels_;
  Matrix banned_until_;
  /// X X'
  Matrix run_products_;
  Matrix pulls_;
  std::vector<int> lows_;
};

}  // namespace

double es2_of(const Matrix& levels) {
  const int factors = levels.cols();
  const Matrix products = information_of(Matrix(factors, factors), levels);
  double sum = 0;
  for (int j = 0; j < factors; ++j) sum += dot(products.col(j), products.col(j), j);
  return sum / (factors * (factors - 1) / 2.0);
}

double balanced_columns(int runs) {
  return std::round(std::exp(log_choose(runs, runs / 2)) / 2);
}

Matrix balanced_start(int runs, int factors, bool constructed, Stream& stream) {
  Matrix levels(runs, 0);
  std::set<std::vector<double>> seen;
  const auto offer = [&](std::vector<double> column) {
    scale(column.data(), column[0], runs);
    if (levels.cols() < factors && seen.insert(column).second)
      std::copy(column.begin(), column.end(), levels.append_column());
  };
  const Matrix known = constructed ? constructed_columns(runs, factors) : Matrix();
  for (int j = 0; j < known.cols(); ++j) offer({known.col(j), known.col(j) + runs});
  while (levels.cols() < factors) {
    std::vector<double> column;
    for (const int place : stream.order(runs)) column.push_back(place < runs / 2 ? 1 : -1);
    offer(std::move(column));
  }
  return levels;
}

Attempt swap_levels(Matrix levels, int patience, Stream& stream, Job& job) {
  return SwapSearch(std::move(levels)).run(patience, stream, job);
}

}  // namespace varsieve
