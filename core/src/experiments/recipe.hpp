#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/job.hpp"
#include "selection/clause.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

/// Add the effect that raises R-squared most while it adds over `increment` percentage points, and
/// stop at `threshold` percent.
struct R2Rule {
  /// 99/K if unset.
  std::optional<double> increment = {};
  double threshold = 100;

  void describe(auto& field) {
    field("increment", increment, Between{0, 100}, "");
    field("threshold", threshold, Between{0, 100}, "");
  }
};

/// How to select effects from the results of one stage.
struct Recipe {
  /// The clause's own settings override those of `shared`.
  Recipe(const Clause& clause, const Options& shared);

  std::string name;
  /// If there is no rule, the options are for `select`.
  std::optional<R2Rule> rule;
  Options options;
};

}  // namespace varsieve
