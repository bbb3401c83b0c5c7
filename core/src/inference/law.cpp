#include "inference/law.hpp"

#include <boost/math/quadrature/gauss.hpp>
#include <cmath>
#include <numbers>

#include "base/constants.hpp"

namespace varsieve::selective {
namespace {

using Quadrature = boost::math::quadrature::gauss<double, 15>;

/// The rule is exact to rounding over a panel in which the log density falls by no more than this.
constexpr double steepest_panel = 10;
/// So many sigmas past its peak, a normal or chi density is negligible.
constexpr double tail_length = 12;

const double root_half_pi = std::sqrt(std::numbers::pi / 2);

/// The normal tail above x over the density at x.
double mills_ratio(double x) {
  if (x < 5) return root_half_pi * std::exp(x * x / 2) * std::erfc(x / std::numbers::sqrt2);
  double fraction = x;
  for (int k = 40; k > 0; --k) fraction = x + k / fraction;
  return 1 / fraction;
}

/// The logarithm of the integral of exp(-x t - t^2 / 2) from 0 to `gap`. Each case avoids the
/// cancellation that the next ones would meet.
double log_normal_mass(double x, double gap) {
  const auto log_density = [x](double t) { return -t * (x + t / 2); };
  if (gap * (std::abs(x) + gap) <= 1) {
    return std::log(
        Quadrature::integrate([&](double t) { return std::exp(log_density(t)); }, 0.0, gap));
  }
  if (x >= 0) {
    const double beyond = gap < infinity ? std::exp(log_density(gap)) * mills_ratio(x + gap) : 0;
    return std::log(mills_ratio(x) - beyond);
  }
  if (x + gap <= 0) return log_density(gap) + log_normal_mass(-x - gap, gap);
  const double both_sides =
      std::erf((x + gap) / std::numbers::sqrt2) + std::erf(-x / std::numbers::sqrt2);
  return x * x / 2 + std::log(root_half_pi * both_sides);
}

/// The logarithm of (1 + x) to a power.
double log_power(double x, int power) {
  return power == 0 ? 0 : power * std::log1p(std::max(x, -1.0));
}

}  // namespace

double log_sum(double a, double b) {
  const auto [less, more] = std::minmax(a, b);
  return less == -infinity ? more : more + std::log1p(std::exp(less - more));
}

Law::Law(Statistic statistic, Noise noise, double mean)
    : df_(statistic.df),
      noise_(noise),
      deviation_(statistic.value - mean),
      residual_length_(std::sqrt(noise.rss())),
      circle_{-infinity, infinity} {
  double likeliest = noise.sigma * std::sqrt(df_ - 1);
  if (on_circle()) {
    const double radius = std::hypot(deviation_, residual_length_);
    const double far = radius + std::abs(deviation_);
    const double near = noise.rss() / far;
    circle_ = deviation_ > 0 ? Interval{-far, near} : Interval{-near, far};
    if (df_ > 1) likeliest = radius * std::sqrt((df_ - 1.0) / (df_ + noise.df - 2));
  }
  support_ = {df_ > 1 ? -deviation_ : circle_.lower, circle_.upper};
  mode_ = likeliest - deviation_;
}

double Law::coordinate(double offset) const {
  if (!on_circle()) return offset / noise_.sigma;
  const double x = deviation_;
  const double r = residual_length_;
  const double moved =
      std::sqrt(std::max((circle_.upper - offset) * (offset - circle_.lower), 0.0));
  const double sine = offset * r - x * residual_change(offset) / (r + moved);
  return std::copysign(std::atan2(std::abs(sine), r * moved + x * (x + offset)), offset);
}

double Law::log_density(double coordinate) const {
  if (!on_circle()) {
    const double x = deviation_ / noise_.sigma;
    return -coordinate * (x + coordinate / 2) + log_power(coordinate / x, df_ - 1);
  }
  const double half_sine = std::sin(coordinate / 2);
  const double sine = 2 * half_sine * std::cos(coordinate / 2);
  const double versine = 2 * half_sine * half_sine;
  const double tangent = deviation_ / residual_length_;
  return log_power(-versine - sine * tangent, noise_.df - 1) +
         log_power(-versine + sine / tangent, df_ - 1);
}

double Law::peak(Interval piece) const {
  return log_density(coordinate(std::clamp(mode_, piece.lower, piece.upper)));
}

Interval Law::above(Interval piece, double floor) const {
  const double top = std::clamp(mode_, piece.lower, piece.upper);
  const auto edge = [&](double outside) {
    const double reach = tail_length * noise_.sigma;
    if (!on_circle()) outside = std::clamp(outside, top - reach, top + reach);
    for (double inside = top; std::abs(outside - inside) > 1e-3 * std::abs(outside - top);) {
      const double middle = (inside + outside) / 2;
      if (middle == inside || middle == outside) break;
      (log_density(coordinate(middle)) >= floor ? inside : outside) = middle;
    }
    return outside;
  };
  return {edge(piece.lower), edge(piece.upper)};
}

double Law::integrate_downhill(double from, double to) const {
  if (!on_circle()) to = std::clamp(to, from - tail_length, from + tail_length);
  const double top = log_density(from);
  const auto density = [&](double coordinate) { return std::exp(log_density(coordinate) - top); };
  double sum = 0;
  double step = to - from;
  for (double height = top; from != to && height > top - negligible_depth;) {
    const double next = std::abs(step) < std::abs(to - from) ? from + step : to;
    if (next == from) break;
    const double next_height = log_density(next);
    if (height - next_height > steepest_panel) {
      step /= 2;
      continue;
    }
    sum += Quadrature::integrate(density, std::min(from, next), std::max(from, next));
    from = next;
    height = next_height;
  }
  return top + std::log(sum);
}

double Law::log_mass(Interval piece) const {
  if (piece.empty()) return -infinity;
  if (df_ == 1 && !on_circle()) {
    const bool rises = piece.lower >= 0;
    const double x = (rises ? deviation_ : -deviation_) / noise_.sigma;
    const double start = (rises ? piece.lower : -piece.upper) / noise_.sigma;
    return -start * (x + start / 2) +
           log_normal_mass(x + start, (piece.upper - piece.lower) / noise_.sigma);
  }
  const double top = coordinate(std::clamp(mode_, piece.lower, piece.upper));
  return log_sum(integrate_downhill(top, coordinate(piece.lower)),
                 integrate_downhill(top, coordinate(piece.upper)));
}

}  // namespace varsieve::selective
