#pragma once

#include "model/subset.hpp"

namespace varsieve {

/// A fitted model that gains and loses one term at a time, and can tell cheaply what a move would
/// do. It starts with the intercept alone.
class SubsetState {
 public:
  virtual ~SubsetState() = default;

  virtual Fit fit() const = 0;
  /// The fit if an absent term were added.
  virtual Fit with(int term) = 0;
  /// No better than that, and quicker where fits are costly. Its rank may be too low.
  virtual Fit least_with(int term) { return with(term); }
  /// The fit if a present term were dropped.
  virtual Fit without(int term) = 0;
  /// Likewise no better than that.
  virtual Fit least_without(int term) { return without(term); }
  virtual void add(int term) = 0;
  virtual void drop(int term) = 0;
};

}  // namespace varsieve
