#pragma once

#include <map>

#include "experiments/effects.hpp"
#include "experiments/stream.hpp"
#include "model/effect_prior.hpp"

namespace varsieve {

/// The coefficients of one replicate, for each effect of its world.
struct TrueEffects {
  std::vector<double> coefficients;
  std::vector<bool> active;
};

/// What one scenario draws its replicates from.
struct World {
  /// All main effects, and all pairs or none.
  EffectModel model;
  std::vector<std::string> names;
  EffectPrior prior = {};
  double effect_mean = 0;
  double effect_sd = 0;
  double inactive_sd = 0;
  double error_sd = 0;
  /// If there are any, these effects are the active ones, with these coefficients.
  std::map<int, double> fixed = {};
  int seed = 0;

  int place_of(Effect effect) const;
  double expected_active() const;
  /// One more than that, rounded up.
  int k() const;

  /// Scenarios that differ only in sizes or rates share their streams, which sharpens comparisons.
  Stream stream(Stream::Use use, int replicate) const;
  TrueEffects draw(int replicate) const;
  /// The responses of runs with this model matrix.
  std::vector<double> respond(const TrueEffects& truth, const Matrix& columns,
                              Stream& errors) const;
};

}  // namespace varsieve
