#pragma once

#include <optional>

#include "inference/unit_columns.hpp"
#include "selection/settings.hpp"

/// The procedures whose selection events are known. Each refers to its `Ground`.
namespace varsieve::selective {

struct EntryRule {
  bool least_angle = false;
  int steps = 0;
  /// If set, a step *fails* when it lowers the RSS by less than this many error variances. Two
  /// failures running, before the last step, end the path and are left out of the model.
  std::optional<double> charge = {};
};

/// Forward selection or least angle regression, where each term that may enter has one column.
std::unique_ptr<Selector> entry_selector(const Ground& ground, UnitColumns columns, EntryRule rule,
                                         Job& job);

/// The least RSS / 2 plus each column's penalty times the size of its coefficient.
std::unique_ptr<Selector> lasso_selector(const Ground& ground, std::vector<double> penalties,
                                         Job& job);

/// What a greedy search by a criterion did.
struct GreedyRun {
  Options options;
  Settings settings;
  /// The term of each move.
  std::vector<int> moves;
  Subset model;
};

std::unique_ptr<Selector> greedy_selector(const Ground& ground, GreedyRun run);

/// Thrown out of a best subset's event when it has too many rivals, or they take too long to find.
struct Unaffordable {};

/// For a model that was proved best. `budget` is the work allowed for all its tests together.
std::unique_ptr<Selector> subset_selector(const Ground& ground, const Settings& settings,
                                          Subset model, double budget);

}  // namespace varsieve::selective
