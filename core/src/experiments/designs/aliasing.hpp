#pragma once

#include "experiments/effects.hpp"
#include "varsieve/design.hpp"

namespace varsieve {

/// Among the intercept and the effects of `model`.
Aliasing find_aliasing(const EffectModel& model, const Matrix& levels,
                       std::span<const std::string> factors);

}  // namespace varsieve
