#pragma once

#include <algorithm>

/// Selective inference moves the response along a direction v that carries one hypothesis, as
/// y + t v, and asks at which *offsets* t the selection would have been the same. Offsets keep the
/// digits that limits on the statistic itself would lose.
namespace varsieve::selective {

struct Interval {
  double lower = 0;
  double upper = 0;

  bool empty() const { return !(lower < upper); }
  bool contains(double value) const { return lower <= value && value <= upper; }
  Interval within(Interval other) const {
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }
  bool operator==(const Interval&) const = default;
};

/// The standard deviation of the errors.
struct Noise {
  double sigma = 0;
  /// Those of the residual that it comes from. Zero if it is taken as known.
  int df = 0;

  double rss() const { return sigma * sigma * df; }
};

/// The response's coordinate along v or, for a term of several coefficients, the length of its
/// part in their span.
struct Statistic {
  double value = 0;
  int df = 1;
};

/// A density this far below the highest, in logarithms, adds nothing to a sum of doubles.
inline constexpr double negligible_depth = 36;

/// The distribution of the offset, before any selection, if the statistic T has a given mean.
///
/// With a known sigma that is a normal or a chi distribution. With an estimated one it is a t or an
/// F distribution, on the circle where (T - mean)^2 + RSS is fixed, so that the residual sum of
/// squares changes with the offset. Densities and masses are logarithms, in units of the density
/// at offset zero, and so never underflow.
class Law {
 public:
  /// The mean is zero for a statistic of several degrees of freedom.
  Law(Statistic statistic, Noise noise, double mean);

  double sigma() const { return noise_.sigma; }
  bool on_circle() const { return noise_.df > 0; }
  /// The statistic less its mean.
  double deviation() const { return deviation_; }
  Interval support() const { return support_; }
  /// The density falls on both sides of this offset.
  double mode() const { return mode_; }
  double residual_change(double offset) const {
    return on_circle() ? -offset * (offset + 2 * deviation_) : 0;
  }

  /// The highest density in a piece of the support.
  double peak(Interval piece) const;
  /// The part of a piece where the density is at least `floor`, which its peak has to be.
  Interval above(Interval piece, double floor) const;
  /// For a piece on one side of offset zero.
  double log_mass(Interval piece) const;

 private:
  /// The offset in units of sigma, or as an angle on the circle. The density is log-concave in it.
  double coordinate(double offset) const;
  double log_density(double coordinate) const;
  double integrate_downhill(double from, double to) const;

  int df_;
  Noise noise_;
  double deviation_;
  double residual_length_;
  /// The offsets at which the residual vanishes.
  Interval circle_;
  Interval support_;
  double mode_;
};

/// log(exp(a) + exp(b))
double log_sum(double a, double b);

}  // namespace varsieve::selective
