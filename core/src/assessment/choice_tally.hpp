#pragma once

#include <map>
#include <optional>

#include "assessment/procedures.hpp"
#include "model/subset.hpp"

namespace varsieve {

/// The models that one procedure chose in the resamples.
class ChoiceTally {
 public:
  void add(const Subset& terms) { ++models_[terms]; }

  /// `selected` is its choice on all rows. With a threshold, the resamples are half-samples.
  Stability summarize(const Procedure& procedure, const Subset& selected,
                      std::optional<double> threshold) const;

 private:
  std::map<Subset, int> models_;
};

}  // namespace varsieve
