#pragma once

#include <optional>
#include <vector>

#include "model/subset.hpp"
#include "varsieve/select.hpp"

namespace varsieve {

/// A model that a method puts forward, in the design's terms.
struct Proposal : Candidate {
  Tuning tuning = {};
  /// The criterion's value, where that does not follow from `fit`.
  std::optional<double> value = {};
};

}  // namespace varsieve
