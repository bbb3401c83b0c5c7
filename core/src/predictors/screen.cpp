#include "predictors/screen.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/constants.hpp"

namespace varsieve {
namespace {

using Pulls = std::vector<std::pair<double, int>>;

/// Ties go to the earlier block, so that the first of two equal columns is the one used.
std::vector<int> hardest_first(Pulls pulls, std::size_t most) {
  std::sort(pulls.begin(), pulls.end(), [](auto a, auto b) {
    return std::pair(b.first, a.second) < std::pair(a.first, b.second);
  });
  std::vector<int> blocks;
  for (std::size_t i = 0; i < std::min(most, pulls.size()); ++i) blocks.push_back(pulls[i].second);
  return blocks;
}

/// A gradient as it is expected `reach` steps on, with a share of its errors.
struct Guess {
  const GradientEstimate& now;
  const double* before;
  double reach;
  double errors;
};

/// Skips whole vectors of columns from `first` in which none pulls harder than `level`.
VARSIEVE_KERNEL int skip_idle(const Guess& guess, std::span<const double> weights, double level,
                              int first) {
  const double* values = guess.now.values.data();
  const double* errors = guess.now.errors.data();
  for (; first + simd::width <= std::ssize(weights); first += simd::width) {
    const simd::Lanes now = *simd::at(values + first);
    const simd::Lanes ahead = now + guess.reach * (now - *simd::at(guess.before + first));
    const simd::Lanes room =
        level * *simd::at(&weights[first]) - guess.errors * *simd::at(errors + first);
    const auto pulls = (ahead > room) | (-ahead > room);
    if (((pulls[0] | pulls[2]) | (pulls[1] | pulls[3])) != 0) break;
  }
  return first;
}

/// Visits at least the blocks that pull harder than `level`.
void for_each_pulling(const Blocks& blocks, const Guess& guess, std::span<const double> weights,
                      double level, const auto& visit) {
  for (int block = 0; block < blocks.count();) {
    if (!blocks.has_groups()) block = skip_idle(guess, weights, level, block);
    for (const int end = std::min(block + simd::width, blocks.count()); block < end; ++block)
      visit(block);
  }
}

}  // namespace

Screen::Screen(WorkingSet& set, std::span<const double> weights)
    : set_(set),
      weights_(weights),
      least_weight_(infinity),
      noise_(1e-13 * std::sqrt(set.predictors().null_loss())),
      now_{set.predictors().cross(), std::vector<double>(set.blocks().columns())} {
  for (const double weight : weights) {
    if (weight > 0) least_weight_ = std::min(least_weight_, weight);
  }
}

double Screen::length(int block, double errors) const {
  const Blocks& blocks = set_.blocks();
  const auto size = [&](int j) { return std::abs(now_.values[j]) + errors * now_.errors[j]; };
  if (blocks.width(block) == 1) return size(blocks.first(block));
  double squares = 0;
  for (int j = blocks.first(block); j < blocks.end(block); ++j) squares += size(j) * size(j);
  return std::sqrt(squares);
}

std::vector<int> Screen::violators(std::span<const double> coefficients, double level) {
  if (set_.holds_all()) return {};
  if (level != level_) {
    before_ = now_.values;
    level_before_ = std::exchange(level_, level);
  }
  // An error of this share of the level sends few more blocks to be confirmed.
  constexpr double slack = 0.1;
  set_.predictors().estimate(set_.columns(), coefficients, slack * level * least_weight_, now_);
  Pulls pulls;
  for_each_pulling(set_.blocks(), {now_, now_.values.data(), 0, 1}, weights_, level,
                   [&](int block) {
                     const double most = level * weights_[block] + noise_;
                     if (!(length(block, 1) > most) || !is_outside(block)) return;
                     set_.predictors().confirm(block, now_);
                     if (length(block, 0) > most)
                       pulls.emplace_back(length(block, 0) / weights_[block], block);
                   });
  const std::size_t count = pulls.size();
  return hardest_first(std::move(pulls), count);
}

double Screen::hardest_pull(std::span<const double> coefficients,
                            std::span<const double> gradient) {
  if (!set_.holds_all()) set_.predictors().estimate(set_.columns(), coefficients, 0, now_);
  for (int j = 0; j < set_.size(); ++j) {
    now_.values[set_.columns()[j]] = gradient[j];
    now_.errors[set_.columns()[j]] = 0;
  }
  level_ = 0;
  for (int block = 0; block < set_.blocks().count(); ++block) {
    if (weights_[block] == 0 || !(length(block, 1) > std::max(noise_, level_ * weights_[block])))
      continue;
    if (is_outside(block)) set_.predictors().confirm(block, now_);
    level_ = std::max(level_, length(block, 0) / weights_[block]);
  }
  return level_;
}

std::vector<int> Screen::likely(double level, std::size_t most) const {
  if (set_.holds_all()) return {};
  const Blocks& blocks = set_.blocks();
  const double reach =
      level_before_ > level_ ? std::min((level_ - level) / (level_before_ - level_), 2.0) : 0;
  const std::vector<double>& before = reach > 0 ? before_ : now_.values;
  // Holding a block in vain costs less than finding out late that it was needed.
  const double threshold = 0.97 * level;
  Pulls pulls;
  for_each_pulling(blocks, {now_, before.data(), reach, 0}, weights_, threshold, [&](int block) {
    double squares = 0;
    for (int j = blocks.first(block); j < blocks.end(block); ++j) {
      const double guess = now_.values[j] + reach * (now_.values[j] - before[j]);
      squares += guess * guess;
    }
    const double edge = threshold * weights_[block] + noise_;
    if (squares > edge * edge && is_outside(block))
      pulls.emplace_back(std::sqrt(squares) / weights_[block], block);
  });
  return hardest_first(std::move(pulls), most);
}

}  // namespace varsieve
