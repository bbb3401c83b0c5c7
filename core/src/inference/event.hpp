#pragma once

#include <span>
#include <vector>

#include "base/constants.hpp"
#include "inference/law.hpp"

namespace varsieve::selective {

/// Disjoint, and in increasing order.
using Pieces = std::vector<Interval>;

/// A response: its offset along the direction, and what is added to the full model's RSS.
struct Place {
  double offset = 0;
  double residual_change = 0;
};

/// A quadratic in the offset, plus a multiple of the change in the full model's RSS. Every model's
/// RSS has this form, and so has the margin by which one model beats another.
struct Quadratic {
  double constant = 0;
  double slope = 0;
  double curvature = 0;
  double residual = 0;

  double at(Place place) const {
    return constant + place.offset * (slope + place.offset * curvature) +
           residual * place.residual_change;
  }
};

/// The responses that lead to the observed selection.
class Event {
 public:
  virtual ~Event() = default;

  /// Their offsets on the line or circle of `law`. Pieces of negligible mass may be missing.
  virtual Pieces pieces(const Law& law) = 0;
  /// An event that is costly to know may start out too large. This makes sure of its pieces under
  /// `laws`, and returns false if it had to change them.
  virtual bool confirm(std::span<const Law> /*laws*/) { return true; }
  /// Whether the selection depends on the full model's RSS.
  virtual bool sees_residual() const = 0;
};

/// The responses that meet some inequalities. Linear ones are never stored: each just narrows a
/// window of offsets.
class Conditions final : public Event {
 public:
  /// Slopes are products of unit vectors, so one this small is rounding error.
  static constexpr double least_slope = 1e-11;

  Conditions() = default;
  explicit Conditions(Interval window) : window_(window) {}

  /// A linear function has to stay above zero. It has this slack at `offset`.
  void require(double offset, double slack, double slope) {
    if (slope > least_slope) {
      if (slack < slope * (offset - window_.lower))
        window_.lower = offset - std::max(slack, 0.0) / slope;
    } else if (slope < -least_slope && slack < slope * (offset - window_.upper)) {
      window_.upper = offset - std::max(slack, 0.0) / slope;
    }
  }
  void require(const Quadratic& margin) { margins_.push_back(margin); }
  /// The same, but free to give up the offsets that do not connect with `offset`.
  void require_near(double offset, const Quadratic& margin);

  bool hold_at(Place place) const;
  Pieces pieces(const Law& law) override;
  bool sees_residual() const override;

 private:
  Interval window_{-infinity, infinity};
  std::vector<Quadratic> margins_;
};

/// Thrown out of an event whose job has stopped.
struct Halted {};

}  // namespace varsieve::selective
