#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/job.hpp"
#include "base/option_set.hpp"
#include "varsieve/options.hpp"

/// Methods as users write them in one text, such as "tabu heredity=weak".
namespace varsieve {

/// A bare word, and the NAME=VALUE settings that follow it.
struct Clause {
  std::string word;
  std::vector<std::pair<std::string, std::string>> settings = {};

  /// Throws `InputError` at a setting that `options` does not take.
  void apply_to(OptionSet options) const;
  /// In one spelling, whatever the spacing was.
  std::string text() const;
};

/// Never empty.
std::vector<Clause> parse_clauses(std::string_view text);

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
