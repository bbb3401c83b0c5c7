#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/job.hpp"
#include "experiments/effects.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

/// Its levels are two numbers or two texts, or null until they are settled.
struct Factor {
  std::string name;
  Value low = {};
  Value high = {};

  /// Throws `InputError` unless both are usable and they differ. Empty texts leave them unsettled.
  static Factor between(std::string_view name, std::string_view low, std::string_view high);

  const Value& at(double level) const { return level < 0 ? low : high; }
  /// Where a cell lies on the scale from -1 to 1, if it does.
  std::optional<double> level_of(const Value& cell) const;
  /// Whether two cells are one setting within its levels.
  bool is_same(const Value& a, const Value& b) const;
};

/// The factors that a user lists as NAME=LOW,HIGH, or else in the rows of a table.
std::vector<Factor> declare_factors(std::span<const std::string> listed, const Dataset& table,
                                    const Job& job);

/// A factor for each column of `runs` that is not ignored. Unless `any_levels`, one with over three
/// values is refused, since it is likely to be a response.
std::vector<Factor> factors_of_runs(const Dataset& runs, std::span<const std::string> ignore,
                                    bool any_levels, const Job& job);

/// Checks the factors against `count`, or makes that many if there are none. Levels that are
/// unsettled become the extremes of `given` runs, or else -1 and 1.
void settle_factors(std::vector<Factor>& factors, std::optional<int> count,
                    std::span<const Dataset* const> given, const Job& job);

/// The levels of the runs in a table.
Matrix code_runs(const Dataset& runs, std::span<const Factor> factors);

std::vector<std::string> names_of(std::span<const Factor> factors);
/// The place of a name among `names`. Throws `InputError` if it is not there.
int find_factor(std::string_view name, std::span<const std::string> names);
/// Likewise for A or A:B.
Effect find_effect(std::string_view name, std::span<const std::string> names);

}  // namespace varsieve
