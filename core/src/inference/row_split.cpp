#include "inference/row_split.hpp"

#include <array>
#include <cmath>

#include "base/text.hpp"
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

}  // namespace

RowSplit split_rows(const Design& design, double share, std::mt19937_64& random, int threads) {
  if (design.observations() > design.rows())
    throw InputError("Rows with frequency weights cannot be split. Repeat each row instead.");
  const Units units(design);
  const bool grouped = design.groups() != nullptr;
  const std::vector<bool> selects =
      deal_units(units, share, grouped ? 1 : fewest_selection_rows, random);
  if (std::count(selects.begin(), selects.end(), false) == 0) {
    throw InputError(concat("There are too few ", grouped ? "groups" : "rows",
                            " to select on some and test on others: ", units.count(), "."));
  }
  return {design.without_rows([&](int row) { return !selects[units.of_row[row]]; }, threads),
          design.without_rows([&](int row) { return selects[units.of_row[row]]; }, threads)};
}

}  // namespace varsieve::selective
