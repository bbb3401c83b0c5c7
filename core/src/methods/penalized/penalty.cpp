#include "methods/penalized/penalty.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/kernels.hpp"

namespace varsieve {

double Penalty::value(double t) const {
  if (t == 0) return 0;
  const double sloping = std::min(t, flat());
  const double bent = std::max(sloping - bend, 0.0);
  return slope * sloping - concavity * bent * bent / 2 + ridge * t * t / 2;
}

double Penalty::derivative(double t) const {
  return std::max(slope - concavity * std::max(t - bend, 0.0), 0.0) + ridge * t;
}

double Penalty::curvature(double t) const {
  return ridge - (t > bend && t < flat() ? concavity : 0);
}

double Penalty::shrink(double target) const {
  const double stiffness = 1 + ridge;
  if (!(target > slope) && concavity < stiffness) return 0;
  const double straight = std::clamp((target - slope) / stiffness, 0.0, bend);
  const double free = std::max(target / stiffness, flat());
  if (concavity < stiffness) {
    if (straight < bend) return straight;
    return std::min((target - slope - concavity * bend) / (stiffness - concavity), free);
  }
  // Too concave for the middle piece to hold a minimum, as when columns are not standardized.
  const auto objective = [&](double t) { return (t - target) * (t - target) / 2 + value(t); };
  return objective(straight) <= objective(free) ? straight : free;
}

double length_of(const double* values, int count) {
  return count == 1 ? std::abs(*values) : std::sqrt(dot(values, values, count));
}

double violation(const Penalty& penalty, const double* coefficients, const double* gradient,
                 int width) {
  const double length = length_of(coefficients, width);
  if (length == 0) return std::max(length_of(gradient, width) - penalty.slope, 0.0);
  const double pull = penalty.derivative(length) / length;
  double squares = 0;
  for (int j = 0; j < width; ++j) squares += std::pow(gradient[j] - pull * coefficients[j], 2);
  return std::sqrt(squares);
}

}  // namespace varsieve
