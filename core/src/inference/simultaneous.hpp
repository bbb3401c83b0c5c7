#pragma once

#include "inference/pivot.hpp"

namespace varsieve::selective {

/// Scheffe's bound, which holds for every coefficient of every model at once, and so after any
/// selection.
///
/// With sigma unknown, one close decision can leave the conditional tests of all terms without
/// power: given that selection, a larger residual was all but impossible, so the data say little of
/// sigma. This bound needs no such knowledge. It is taken at a small share of the level, which is
/// the most that it can add to the chance of any error.
class Simultaneous {
 public:
  static constexpr double share_of_level = 0.05;

  /// `noise` is estimated from a full model that has `rank` coefficients beside its intercept.
  Simultaneous(Noise noise, int rank, double level);

  Interval interval(Statistic statistic) const {
    return {statistic.value - radius_, statistic.value + radius_};
  }
  /// Narrows a conditional verdict. Returns whether that changed its interval or its decision.
  bool narrow(Statistic statistic, Verdict& verdict) const;

 private:
  Noise noise_;
  int rank_;
  double level_;
  double radius_ = 0;
};

}  // namespace varsieve::selective
