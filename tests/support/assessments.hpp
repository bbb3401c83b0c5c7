#pragma once

#include <limits>
#include <string_view>

#include "varsieve/assess.hpp"

namespace varsieve::testing {

/// NaN if there is none.
inline double estimate_of(const Assessment& assessment, std::string_view method,
                          std::string_view loss, std::string_view estimator) {
  for (const ErrorEstimate& one : assessment.estimates) {
    if (one.method == method && one.loss == loss && one.estimator == estimator) return one.value;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace varsieve::testing
