#pragma once

#include <span>

#include "model/subset.hpp"

namespace varsieve {

/// A fitted model that can tell at once what flipping a few terms in or out would do. It trades the
/// accuracy of a `SubsetState` for that, so a model that it finds is fitted again before it is
/// listed. It starts with the intercept alone.
class FlipState {
 public:
  virtual ~FlipState() = default;

  /// The loss is infinite if a term that comes in adds nothing to the rank.
  virtual Fit after(std::span<const int> flips) = 0;
  /// Sets out[j] to the fit after `flips` and j, for each term j that is not among them. Where fits
  /// are costly it may be a lower bound.
  virtual void after_each(std::span<const int> flips, std::span<Fit> out) = 0;
  virtual void flip(std::span<const int> flips) = 0;
  virtual void reset(const Subset& terms) = 0;
  /// The work done so far, in the units of `SubsetTree::work`.
  virtual double work() const = 0;
};

}  // namespace varsieve
