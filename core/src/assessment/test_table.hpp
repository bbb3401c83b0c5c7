#pragma once

#include <vector>

#include "assessment/losses.hpp"
#include "selection/procedure.hpp"

namespace varsieve {

/// The rows of a separate table that every model can be scored on.
struct TestRows {
  Truth truth;
  /// For each model.
  std::vector<std::vector<double>> predictions;
};

/// The models are of the responses of `design`. The table's rows are weighted if it has the column
/// of weights that `options` name.
TestRows predict_test_rows(const Dataset& test, const Design& design,
                           const std::vector<FittedModel>& fits, const Options& options, Job& job);

}  // namespace varsieve
