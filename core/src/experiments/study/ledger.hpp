#pragma once

#include <map>
#include <string>

#include "base/saved_settings.hpp"
#include "experiments/study/tally.hpp"

namespace varsieve {

/// The state of a study: its settings, and a tally for each method in each scenario.
class Ledger {
 public:
  /// `design` is the user's own, or empty.
  Ledger(StudyOptions options, const Matrix& design);

  /// Takes in a saved state, even its scenarios and methods that this call does not ask for.
  /// Throws `InputError` if it has other settings.
  void absorb(const Value& saved);
  Value to_value() const;

  Tally& tally(const Study::Scenario& scenario, const std::string& method);

 private:
  /// All that a replicate depends on, besides its scenario and method.
  SavedSettings settings_;
  /// By scenario and method.
  std::map<std::pair<std::string, std::string>, Tally> tallies_;
};

}  // namespace varsieve
