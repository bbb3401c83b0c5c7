#pragma once

#include <functional>

#include "support/simulation.hpp"
#include "varsieve/infer.hpp"

namespace varsieve::testing {

/// What a test conditions on, for any table: the terms selected, or the moves made.
using Outcome = std::function<Names(const Dataset&)>;

/// A selective test by brute force. It moves the response over a grid on its line or circle, runs
/// the selection at each point, and integrates the density where the outcome is unchanged.
class Oracle {
 public:
  /// Tests `term` given `model`. The response is y, and any weights are w.
  Oracle(const Dataset& data, const InferenceOptions& options, const Names& model,
         const std::string& term, Outcome outcome);

  double sigma() const { return sigma_; }
  double statistic() const { return statistic_; }
  /// The mean of the statistic, for a value of the term's coefficient.
  double mean_for(double coefficient) const { return coefficient * length_; }
  /// The probability of a larger statistic, given the outcome, from so many nodes on each side.
  double tail(double mean, int nodes) const;

 private:
  /// `position` is the statistic, or with an unknown sigma its angle on the circle.
  bool is_unchanged(double mean, double position) const;
  double density(double mean, double position) const;
  double mass(double mean, double from, double to, int nodes) const;

  Dataset data_;
  Outcome outcome_;
  Names observed_;
  Vector root_weights_;
  /// These three are weighted.
  Vector response_;
  Vector direction_;
  Vector residual_;
  int df_ = 0;
  /// Zero if sigma is known.
  int residual_df_ = 0;
  double sigma_ = 0;
  double statistic_ = 0;
  double length_ = 0;
};

}  // namespace varsieve::testing
