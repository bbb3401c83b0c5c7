#pragma once

#include "data/basis.hpp"
#include "inference/law.hpp"
#include "inference/plan.hpp"

namespace varsieve::selective {

/// Sigma as it is given, or else from the full model or, failing that, from a cross-validated
/// lasso. It is zero if that fit is exact. `basis`, if not null, spans all terms of the design.
Sigma find_sigma(const Design& design, const Basis* basis, const Plan& plan, Job& job);

inline Noise noise_of(const Sigma& sigma) {
  return {sigma.value.value_or(0), sigma.df.value_or(0)};
}

}  // namespace varsieve::selective
