#include "experiments/study/tally.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/constants.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// Five measures for all effects, for main effects and for interactions; then the other two.
constexpr int measures_per_kind = 5;
constexpr int runs_measure = 3 * measures_per_kind;
constexpr int proved_measure = runs_measure + 1;
constexpr std::size_t all_measures = proved_measure + 1;

/// A million shares that are multiples of 2^-32 add up without rounding. The other measures are
/// whole numbers, which do so too.
double on_exact_grid(double value) {
  static_assert(limits::replicates <= 1 << 20);
  return std::round(value * 0x1p32) / 0x1p32;
}

struct Counts {
  double effects = 0;
  double active = 0;
  double hits = 0;
  double false_alarms = 0;

  std::array<double, measures_per_kind> measures() const {
    const double selected = hits + false_alarms;
    return {active > 0 ? hits / active : 1, selected > 0 ? false_alarms / selected : 0,
            effects > active ? false_alarms / (effects - active) : 0, selected - active,
            hits == active && false_alarms == 0 ? 1.0 : 0.0};
  }
};

/// Among the effects from `first` to before `end`.
Counts count_effects(const TrueEffects& truth, const Subset& selected, int first, int end) {
  const auto active = std::count(truth.active.begin() + first, truth.active.begin() + end, true);
  Counts counts{1.0 * (end - first), static_cast<double>(active)};
  for (const int j : selected) {
    if (j >= first && j < end) ++(truth.active[j] ? counts.hits : counts.false_alarms);
  }
  return counts;
}

}  // namespace

Tally::Tally() : sums_(all_measures), squares_(all_measures) {}

Tally Tally::from_value(const Value& saved) {
  Tally tally;
  for (const Value& range : saved["replicates"].items()) {
    const std::int64_t first = range["first"].integer();
    const std::int64_t last = range["last"].integer();
    if (first <= std::ssize(tally.done_) || last < first || last > limits::replicates)
      throw InputError("its replicates are out of order or out of range.");
    for (int replicate = int(first) - 1; replicate < last; ++replicate) tally.mark(replicate);
  }
  tally.sums_ = saved["sums"].numbers();
  tally.squares_ = saved["squares"].numbers();
  for (const std::vector<double>* sums : {&tally.sums_, &tally.squares_}) {
    if (std::count_if(sums->begin(), sums->end(), [](double x) { return std::isfinite(x); }) !=
            all_measures ||
        sums->size() != all_measures)
      throw InputError("some of its sums are missing.");
  }
  return tally;
}

Record Tally::to_value() const {
  List ranges;
  for (auto first = done_.begin(); (first = std::find(first, done_.end(), true)) != done_.end();) {
    const auto end = std::find(first, done_.end(), false);
    ranges.emplace_back(
        Record{{"first", first - done_.begin() + 1}, {"last", end - done_.begin()}});
    first = end;
  }
  return {{"replicates", ranges}, {"sums", sums_}, {"squares", squares_}};
}

void Tally::mark(int replicate) {
  if (replicate >= std::ssize(done_)) done_.resize(replicate + 1);
  done_[replicate] = true;
}

int Tally::count() const {
  return static_cast<int>(std::count(done_.begin(), done_.end(), true));
}

void Tally::add(int replicate, const World& world, const TrueEffects& truth,
                const Conclusion& conclusion) {
  mark(replicate);
  int measure = 0;
  const auto take = [&](double value) {
    sums_[measure] += on_exact_grid(value);
    squares_[measure++] += on_exact_grid(value * value);
  };
  const int mains = world.model.factors;
  const int all = world.model.size();
  for (const auto& [first, end] : {std::pair(0, all), {0, mains}, {mains, all}}) {
    for (const double value : count_effects(truth, conclusion.selected, first, end).measures())
      take(value);
  }
  take(conclusion.runs);
  take(conclusion.proved ? 1 : 0);
}

void Tally::merge(const Tally& other) {
  int shared = 0;
  for (int replicate = 0; replicate < std::ssize(done_); ++replicate)
    shared += has(replicate) && other.has(replicate) ? 1 : 0;
  if (shared == other.count()) return;
  if (shared == count()) {
    *this = other;
    return;
  }
  if (shared > 0)
    throw InputError(
        "it shares some of its replicates with another. Give the parts of a study ranges that do "
        "not overlap.");
  for (int replicate = 0; replicate < std::ssize(other.done_); ++replicate) {
    if (other.has(replicate)) mark(replicate);
  }
  for (std::size_t measure = 0; measure < all_measures; ++measure) {
    sums_[measure] += other.sums_[measure];
    squares_[measure] += other.squares_[measure];
  }
}

Study::Mean Tally::mean(int measure) const {
  const double n = count();
  if (n == 0) return {not_a_number, not_a_number};
  const double mean = sums_[measure] / n;
  const double variance = squares_[measure] / n - mean * mean;
  constexpr double grid_noise = 0x1p-30;  // What rounding to the grid can leave of no variance.
  return {mean, n < 2 ? not_a_number : variance < grid_noise ? 0 : std::sqrt(variance / (n - 1))};
}

Study::Measures Tally::measures(int first) const {
  return {mean(first), mean(first + 1), mean(first + 2), mean(first + 3), mean(first + 4)};
}

Study::Outcome Tally::outcome(std::string method) const {
  return {std::move(method),
          count(),
          measures(0),
          measures(measures_per_kind),
          measures(2 * measures_per_kind),
          mean(runs_measure),
          mean(proved_measure).value};
}

}  // namespace varsieve
