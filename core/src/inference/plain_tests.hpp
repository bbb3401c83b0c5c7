#pragma once

#include <optional>

#include "inference/findings.hpp"
#include "model/subset.hpp"

namespace varsieve::selective {

struct PlainTests {
  std::vector<Finding> findings;
  /// What the tests of a linear model took for sigma. It is zero if they could not be made.
  Noise noise = {};
  /// Whether a logistic model has no finite estimate by maximum likelihood.
  bool separated = false;
};

struct PlainRequest {
  /// Without it, a linear model's comes from its own residuals.
  std::optional<Noise> noise = {};
  /// With zero, no intervals are sought.
  double level = 0;
  bool firth = false;
  /// Whether the jackknife gives the variances, in place of the model.
  bool jackknife = false;
};

/// The usual tests and intervals for the terms of `model`, which are valid if this response had no
/// part in choosing it.
PlainTests test_plainly(const Design& design, const Subset& model, const PlainRequest& request,
                        Job& job);

}  // namespace varsieve::selective
