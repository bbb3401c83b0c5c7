#pragma once

#include "data/sample.hpp"

namespace varsieve {

/// Replaces each numeric predictor that has three values by a linear and a quadratic part. Over the
/// three values they are orthogonal, with mean 0 and mean square 1, like a factor coded -1 and +1.
void split_three_levels(Sample& sample, Job& job);

/// What a variable with a contrast makes of a value.
inline double apply_contrast(const Variable& part, double value) {
  double sum = 0;
  for (auto power = part.contrast.rbegin(); power != part.contrast.rend(); ++power)
    sum = sum * (value - part.centre) + *power;
  return sum;
}

}  // namespace varsieve
