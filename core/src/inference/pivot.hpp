#pragma once

#include "inference/event.hpp"

namespace varsieve::selective {

/// The log odds that the statistic exceeds its observed value, given that it lies in `pieces`.
double log_odds_above(const Law& law, const Pieces& pieces);
/// The logarithm of a probability, from that of its odds.
inline double log_probability(double log_odds) {
  return -log_sum(0, -log_odds);
}

struct Verdict {
  /// Two-sided, or for several degrees of freedom the upper tail.
  double log_p = not_a_number;
  /// These two are for one degree of freedom. The interval is for the statistic's mean.
  double p_one_sided = not_a_number;
  Interval interval{not_a_number, not_a_number};
  /// The response lies on the event's edge, so there are no numbers.
  bool tie = false;
};

struct Trial {
  Statistic statistic;
  Noise noise;
  /// With zero, no interval is sought.
  double level = 0;
  /// The direction of the one-sided test, if the event fixes one. With zero, that test also
  /// conditions on the sign of the statistic, and looks that way.
  double sign = 0;
  /// The means that are worth trying. An end of the interval beyond them is given as infinite.
  Interval reach{-infinity, infinity};
  /// An event whose edge is this near the response, in sigmas, is a tie. Rounding leaves a tie a
  /// gap far below it, and chance all but never gives one.
  double least_gap = 1e-8;
};

/// Tests that the mean is zero, given `event`, and inverts that test.
Verdict judge(const Trial& trial, Event& event);
/// The usual test, of a term that was not chosen by looking at this statistic.
Verdict judge_plainly(const Trial& trial);

}  // namespace varsieve::selective
