#pragma once

#include <string>

#include "methods/method.hpp"

namespace varsieve {

/// Throws `InputError` if an option is out of range, or makes no sense beside the others.
void check_options(const Options& options, const Context& context);

/// What the options leave to the shape of the data.
struct Settings {
  std::string criterion;
  CriterionInputs inputs;
  /// Whether the limit on size is ours, set to keep the model from saturating.
  bool limited = false;
};

/// Chooses the criterion, and sets the limits on size in `constraints`.
Settings choose_settings(const Problem& problem, Constraints& constraints, const Options& options,
                         Job& job);

}  // namespace varsieve
