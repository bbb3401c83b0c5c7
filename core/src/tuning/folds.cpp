#include "tuning/folds.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/fold_dealer.hpp"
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

Units::Units(const Design& design)
    : of_row(sequence(design.rows())), noun(design.groups() != nullptr ? "group" : "row") {
  std::map<double, int> numbers;
  for (int i = 0; design.groups() != nullptr && i < design.rows(); ++i)
    of_row[i] = numbers.try_emplace((*design.groups())[design.frame().rows[i]], numbers.size())
                    .first->second;
  strata.resize(numbers.empty() ? of_row.size() : numbers.size());
  for (int i = 0; design.groups() == nullptr && i < design.rows(); ++i)
    table_rows.push_back(design.is_resample() ? i : design.frame().rows[i]);
  if (!design.is_binomial()) return;
  const std::vector<double> outcomes = design.read(design.columns());
  const int rarer = rarer_class(design);
  for (int i = 0; i < design.rows(); ++i) {
    if (outcomes[i] == rarer) strata[of_row[i]] = 1;
  }
}

bool Units::is_stratified() const {
  return std::ranges::adjacent_find(strata, std::not_equal_to()) != strata.end();
}

std::vector<int> Units::turns(std::mt19937_64& random) const {
  std::vector<int> turns = shuffled(count(), random);
  if (!is_stratified()) return turns;
  std::vector<int> order = turns;
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return strata[a] > strata[b]; });
  for (int turn = 0; turn < count(); ++turn) turns[order[turn]] = turn;
  return turns;
}

void Units::require_enough_to_fit(int training) const {
  if (training >= (std::string_view(noun) == "group" ? 1 : 3)) return;
  throw InputError(
      concat("A fold would leave ", count_of(training, noun), " to fit, which is too few."));
}

std::mt19937_64 random_for(int seed, int repeat) {
  return std::mt19937_64(static_cast<std::uint64_t>(seed) << 32U |
                         static_cast<std::uint64_t>(repeat));
}

Folds::Folds(Units units, const Options& options, const Job& job)
    : units_(std::move(units)),
      one_at_a_time_(options.resample == "loo"),
      count_(one_at_a_time_
                 ? std::max(1, static_cast<int>(std::lround(options.test_share * units_.count())))
                 : options.folds),
      repeats_(options.repeats),
      seed_(options.seed) {
  const int all = units_.count();
  if (count_ > all) {
    throw InputError(concat(count_of(all, units_.noun), " cannot make ", count_, " folds. Pass ",
                            job.option("resample", "loo"), " or fewer folds."));
  }
  units_.require_enough_to_fit(all - (one_at_a_time_ ? 1 : (all + count_ - 1) / count_));
  // Rows that are left out one at a time are a plain sample.
  if (one_at_a_time_) std::fill(units_.strata.begin(), units_.strata.end(), 0);
}

Folds::Folds(const Design& design, const Options& options, const Job& job) {
  const DigestedRows* digests = design.digests();
  if (digests == nullptr) {
    *this = Folds(Units(design), options, job);
    return;
  }
  is_digested_ = true;
  count_ = digests->folds;
  repeats_ = digests->repeats();
  for (const Digest& part : digests->parts) {
    if (part.rows == 0) {
      throw RowsNeeded(concat("A fold of the summary has none of its ", design.rows(),
                              " usable rows. Use fewer folds."));
    }
    units_.require_enough_to_fit(design.rows() - part.rows);
  }
}

std::vector<int> Folds::deal_by_place(int repeat) const {
  // With fewer rows for each fold, the gaps could leave one far smaller than another.
  constexpr int rows_to_even_out = 20;
  if (units_.count() / count_ < rows_to_even_out)
    return deal_rows(0, units_.count(), count_, seed_, repeat);
  const std::vector<int> all = deal_rows(0, units_.table_rows.back() + 1, count_, seed_, repeat);
  std::vector<int> folds = units_.table_rows;
  for (int& fold : folds) fold = all[fold];
  return folds;
}

std::vector<int> Folds::deal(int repeat) const {
  if (is_digested_) {
    std::vector<int> folds(count_ * repeats_, -1);
    std::ranges::copy(sequence(count_), folds.begin() + repeat * count_);
    return folds;
  }
  if (!one_at_a_time_ && !units_.table_rows.empty() && !units_.is_stratified())
    return deal_by_place(repeat);
  std::mt19937_64 random = random_for(seed_, repeat);
  const std::vector<int> turns = units_.turns(random);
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
      concat("Only one ", units.noun, " has the value ",
             quote(design.frame().classes[rarer_class(design)]),
             ", so a fold would have none to fit, and cross-validation is impossible. Use ",
             job.option("criterion", "bic"), "."));
}

}  // namespace varsieve
