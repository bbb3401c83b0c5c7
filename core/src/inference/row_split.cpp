#include "inference/row_split.hpp"

#include <array>
#include <boost/random/binomial_distribution.hpp>
#include <cmath>

#include "base/text.hpp"
#include "data/sample.hpp"
#include "tuning/count_table.hpp"
#include "tuning/folds.hpp"
#include "varsieve/error.hpp"

namespace varsieve::selective {
namespace {

/// With fewer rows than this, no model of even one term can be judged.
constexpr int fewest_selection_rows = 3;

/// Whether each unit is one to select on.
std::vector<bool> deal_units(const Units& units, double share, int fewest,
                             std::mt19937_64& random) {
  const auto portion = [&](auto count) {
    return static_cast<int>(std::lround(share * static_cast<double>(count)));
  };
  const auto rare = std::count(units.strata.begin(), units.strata.end(), 1);
  const int rare_quota = rare == 0 ? 0 : std::max(portion(rare), 1);
  std::array quotas{std::max(portion(units.count()), fewest) - rare_quota, rare_quota};
  std::vector<bool> selects(units.count());
  for (const int unit : shuffled(units.count(), random))
    selects[unit] = quotas[units.strata[unit] == 0 ? 0 : 1]-- > 0;
  return selects;
}

/// How many observations each row stands for, or nothing if none stands for several.
std::vector<int> repeat_counts(const Design& design) {
  if (!design.counts_observations() && !looks_like_counts(design)) return {};
  std::vector<double> counts(design.rows());
  for (int row = 0; row < design.rows(); ++row)
    counts[row] = std::round(std::pow(design.root_weight(row), 2) * design.weight_unit());
  check_frequencies(counts);
  return {counts.begin(), counts.end()};
}

[[noreturn]] void refuse_split(int count, const char* noun) {
  throw InputError(
      concat("There are too few ", noun, " to select on some and test on others: ", count, "."));
}

/// A table of counts gathers its rows by their response, so dealing them whole would sort the
/// outcomes between the parts. Each observation is dealt on its own.
RowSplit split_counts(const Design& design, std::vector<int> counts, double share,
                      std::mt19937_64& random, int threads) {
  std::vector<int> selecting(counts.size());
  int selected = 0;
  int total = 0;
  for (std::size_t row = 0; row < counts.size(); ++row) {
    selecting[row] = boost::random::binomial_distribution<>(counts[row], share)(random);
    selected += selecting[row];
    total += counts[row];
    counts[row] -= selecting[row];
  }
  if (selected < fewest_selection_rows || selected == total) refuse_split(total, "rows");
  return {design.recounted(selecting, threads), design.recounted(counts, threads)};
}

}  // namespace

RowSplit split_rows(const Design& design, double share, std::mt19937_64& random, int threads) {
  const bool grouped = design.groups() != nullptr;
  if (std::vector<int> counts = repeat_counts(design); !counts.empty() && !grouped)
    return split_counts(design, std::move(counts), share, random, threads);
  const Units units(design);
  const std::vector<bool> selects =
      deal_units(units, share, grouped ? 1 : fewest_selection_rows, random);
  if (std::count(selects.begin(), selects.end(), false) == 0)
    refuse_split(units.count(), grouped ? "groups" : "rows");
  return {design.without_rows([&](int row) { return !selects[units.of_row[row]]; }, threads),
          design.without_rows([&](int row) { return selects[units.of_row[row]]; }, threads)};
}

}  // namespace varsieve::selective
