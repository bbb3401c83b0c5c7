#pragma once

#include <vector>

#include "inference/findings.hpp"
#include "model/subset.hpp"

namespace varsieve::selective {

/// Whether the model's own variance cannot be trusted: the rows come in groups, or a logistic
/// model has weights that are not known to count observations.
bool needs_jackknife(const Design& design);

/// Wald's tests of the terms of `model`, with the covariance from leaving out each group or row in
/// turn. They are valid if this response had no part in choosing the model.
std::vector<Finding> test_by_jackknife(const Design& design, const Subset& model, double level);

}  // namespace varsieve::selective
