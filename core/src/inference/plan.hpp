#pragma once

#include <optional>
#include <string>

#include "selection/choice.hpp"
#include "varsieve/infer.hpp"

namespace varsieve::selective {

/// The options of a call, checked, and with every `auto` settled that the data have no say in.
struct Plan : InferenceOptions {
  /// Whether the procedure is so many steps of forward selection or least angle regression, rather
  /// than a choice that `select` makes.
  bool takes_steps = false;
  /// The criterion that stops those steps.
  std::optional<std::string> stop = {};
};

/// Throws `InputError` at options that are invalid or contradict each other.
Plan make_plan(const InferenceOptions& options, OptionStyle style);

/// Throws at options that only a linear model can use.
void check_logistic_plan(const Design& design, const Plan& plan, const Job& job);

/// Why tests cannot condition on this selection, as a clause; or nothing if they can.
std::optional<std::string> obstacle_to_conditioning(const Design& design, const Plan& plan);

/// Whether the model with every term leaves a residual to estimate sigma from.
inline bool has_full_model(const Design& design) {
  return design.columns() + 1 < design.observations();
}

/// Whether a term that may be left out has several columns.
bool has_free_factor(const Design& design);

/// The steps to take, where so many terms are free to enter beside so many kept ones.
int steps_to_take(const Plan& plan, int observations, int free, int kept);

/// A choice by `select`, in words, such as "best-subset search by BIC".
std::string describe_choice(const Options& options, const std::string& criterion);
/// Likewise for a plan that takes so many steps.
std::string describe_steps(const Plan& plan, int steps);

}  // namespace varsieve::selective
