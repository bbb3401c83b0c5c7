#pragma once

#include <optional>

#include "inference/event.hpp"
#include "selection/settings.hpp"

namespace varsieve::selective {

/// A model as a criterion sees it, for every response.
struct Contender {
  Quadratic rss;
  int df = 1;
  int size = 0;
};

/// Comparisons by a criterion, as inequalities in the response.
class Contest {
 public:
  /// If `noise` is estimated, so is Cp's variance, from the same residual.
  Contest(const Settings& settings, Noise noise);

  Criterion criterion(double residual_change) const;
  /// The RSS at which a model of the second size ties with one of the first is *ratio* times the
  /// first's, plus a constant under Cp. Zero if either is too large to judge.
  double ratio(const Contender& first, const Contender& second) const;
  /// Positive where `winner` wins. Nothing if the outcome does not depend on the response.
  std::optional<Quadratic> margin(const Contender& winner, const Contender& loser) const;

 private:
  double even_loss(double loss, const Contender& first, const Contender& second) const;

  Settings settings_;
  Criterion criterion_;
  bool is_additive_;
  /// The relative change in Cp's variance for each unit of change in the residual.
  double variance_slope_;
};

}  // namespace varsieve::selective
