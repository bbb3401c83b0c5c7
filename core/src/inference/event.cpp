#include "inference/event.hpp"

#include <array>
#include <cmath>

namespace varsieve::selective {
namespace {

/// Where a quadratic is negative: nowhere, on an interval, or on one or two rays.
std::array<Interval, 2> negative_part(double constant, double slope, double curvature) {
  const double discriminant = slope * slope - 4 * curvature * constant;
  if (discriminant <= 0) {
    const bool everywhere = curvature < 0 || constant < 0;
    return {everywhere ? Interval{-infinity, infinity} : Interval{}};
  }
  // Neither root comes from a difference, and one is infinite if there is no curvature.
  const double pivot = -(slope + std::copysign(std::sqrt(discriminant), slope)) / 2;
  const double near = constant / pivot;
  const double far = curvature == 0 ? std::copysign(infinity, pivot) : pivot / curvature;
  const auto [first, second] = std::minmax(near, far);
  if (curvature >= 0) return {Interval{first, second}};
  return {Interval{-infinity, first}, Interval{second, infinity}};
}

}  // namespace

void Conditions::require_near(double offset, const Quadratic& margin) {
  if (margin.residual != 0) return require(margin);
  for (const Interval& lost : negative_part(margin.constant, margin.slope, margin.curvature)) {
    if (lost.empty()) continue;
    // A near tie can put the offset just inside what is lost, so the nearer end decides the side.
    if (offset - lost.lower > lost.upper - offset) {
      window_.lower = std::max(window_.lower, lost.upper);
    } else {
      window_.upper = std::min(window_.upper, lost.lower);
    }
  }
}

bool Conditions::hold_at(Place place) const {
  return window_.contains(place.offset) &&
         std::all_of(margins_.begin(), margins_.end(),
                     [&](const Quadratic& margin) { return margin.at(place) >= 0; });
}

Pieces Conditions::pieces(const Law& law) {
  Interval rest = window_.within(law.support());
  std::vector<Interval> removed;
  for (const Quadratic& margin : margins_) {
    const double bend = law.on_circle() ? margin.residual : 0;
    for (const Interval& lost : negative_part(
             margin.constant, margin.slope - 2 * law.deviation() * bend, margin.curvature - bend)) {
      if (!lost.within(rest).empty()) removed.push_back(lost);
    }
  }
  std::sort(removed.begin(), removed.end(),
            [](const Interval& a, const Interval& b) { return a.lower < b.lower; });
  Pieces pieces;
  for (const Interval& lost : removed) {
    if (rest.lower < lost.lower) pieces.push_back({rest.lower, lost.lower});
    rest.lower = std::max(rest.lower, lost.upper);
  }
  if (!rest.empty()) pieces.push_back(rest);
  return pieces;
}

bool Conditions::sees_residual() const {
  return std::any_of(margins_.begin(), margins_.end(),
                     [](const Quadratic& margin) { return margin.residual != 0; });
}

}  // namespace varsieve::selective
