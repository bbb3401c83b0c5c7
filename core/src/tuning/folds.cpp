#include "tuning/folds.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// 0 or 1.
int rarer_class(const Design& design) {
  return 2 * design.events() <= design.observations() ? 1 : 0;
}

}  // namespace

std::vector<int> shuffled(int count, std::mt19937_64& random) {
  std::vector<int> order = sequence(count);
  for (int i = count - 1; i > 0; --i) std::swap(order[i], order[random() % (i + 1)]);
  return order;
}

Units::Units(const Design& design) : of_row(sequence(design.rows())) {
  std::map<double, int> numbers;
  for (int i = 0; design.groups() != nullptr && i < design.rows(); ++i)
    of_row[i] = numbers.try_emplace((*design.groups())[design.frame().rows[i]], numbers.size())
                    .first->second;
  strata.resize(numbers.empty() ? of_row.size() : numbers.size());
  if (!design.is_binomial()) return;
  const std::vector<double> outcomes = design.read(design.columns());
  const int rarer = rarer_class(design);
  for (int i = 0; i < design.rows(); ++i) {
    if (outcomes[i] == rarer) strata[of_row[i]] = 1;
  }
}

Folds::Folds(const Design& design, const Options& options, const Job& job)
    : units_(design),
      one_at_a_time_(options.resample == "loo"),
      count_(one_at_a_time_
                 ? std::max(1, static_cast<int>(std::lround(options.test_share * units_.count())))
                 : options.folds),
      repeats_(options.repeats),
      seed_(options.seed) {
  const int units = units_.count();
  const char* noun = design.groups() != nullptr ? "group" : "row";
  if (count_ > units) {
    throw InputError(concat(count_of(units, noun), " cannot make ", count_, " folds. Pass ",
                            job.option("resample", "loo"), " or fewer folds."));
  }
  const int training = units - (one_at_a_time_ ? 1 : (units + count_ - 1) / count_);
  if (training < (design.groups() != nullptr ? 1 : 3))
    throw InputError(
        concat("A fold would leave ", count_of(training, noun), " to fit, which is too few."));
}

std::vector<int> Folds::deal(int repeat) const {
  std::mt19937_64 random(seed_ << 32U | static_cast<std::uint64_t>(repeat));
  std::vector<int> turns = shuffled(units_.count(), random);
  const bool stratified =
      !one_at_a_time_ && std::count(units_.strata.begin(), units_.strata.end(), 1) > 0;
  if (stratified) {  // One stratum is dealt out after the other.
    std::vector<int> order = turns;
    std::stable_partition(order.begin(), order.end(),
                          [&](int unit) { return units_.strata[unit] != 0; });
    for (int turn = 0; turn < units_.count(); ++turn) turns[order[turn]] = turn;
  }
  std::vector<int> folds = units_.of_row;
  for (int& fold : folds)
    fold = !one_at_a_time_ ? turns[fold] % count_ : turns[fold] < count_ ? turns[fold] : -1;
  return folds;
}

void require_both_classes_in_folds(const Design& design, const Job& job) {
  if (!design.is_binomial()) return;
  const Units units(design);
  if (std::count(units.strata.begin(), units.strata.end(), 1) > 1) return;
  throw InputError(
      concat("Only one ", design.groups() != nullptr ? "group" : "row", " has the value ",
             quote(design.frame().classes[rarer_class(design)]),
             ", so a fold would have none to fit, and cross-validation is impossible. Use ",
             job.option("criterion", "bic"), "."));
}

}  // namespace varsieve
