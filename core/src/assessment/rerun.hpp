#pragma once

#include <optional>
#include <string>
#include <vector>

#include "selection/procedure.hpp"

namespace varsieve {

/// What a procedure made of one resample.
struct Rerun {
  /// Nothing if it could not be fitted.
  std::optional<FittedModel> fitted = {};
  /// Why not.
  std::string obstacle = {};
};

Rerun rerun(const Design& training, const Options& options, Job& job);

/// For some rows of the design that it was fitted to a resample of. Adds to `unseen` the rows in
/// which the average level stood in for one that the resample lacked.
std::vector<double> predict_rows(const FittedModel& fitted, const Design& design,
                                 std::span<const int> rows, int& unseen, Job& job);
/// For all rows of the design that it was fitted to.
std::vector<double> fitted_values(const FittedModel& fitted, const Design& design, Job& job);

}  // namespace varsieve
