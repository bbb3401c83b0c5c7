#pragma once

#include <string>

#include "report/document.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

Document summarize_assessment(const Value& result);
Document summarize_focus(const Value& result);

/// Of an assessment, as in "10-fold cross-validation".
std::string describe_resampling(const Value& result);
/// "Squared error".
std::string loss_label(const std::string& loss);
/// The record of an assessment's `estimates`, or null.
Value find_estimate(const List& estimates, std::string_view method, std::string_view loss,
                    std::string_view estimator);

}  // namespace varsieve
