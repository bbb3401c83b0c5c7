#pragma once

#include "selection/choice.hpp"

/// Selection as a function from rows to a model, for those who run it again and again.
namespace varsieve {

struct FittedModel {
  /// In the design's terms.
  Subset terms;
  /// As `select` would give it.
  Model model;
  Stop stop = Stop::finished;
  /// What ranked the models of a single response, once `auto` was settled.
  std::string criterion = {};
};

/// Pre-screens, selects, tunes and fits. `options` have been through `resolve_options`.
FittedModel fit_procedure(const Design& design, const Options& options, Job& job);

/// New rows, coded as these variables are. A value that cannot be used is NaN, and a level that is
/// not known has the code after the last.
Frame read_frame(const std::vector<Variable>& variables, const Dataset& data, Job& job);

/// For each row of `frame`, whose variables are the model's. Several responses follow one another.
std::vector<double> linear_predictor(const Model& model, const Frame& frame, Job& job);

}  // namespace varsieve
