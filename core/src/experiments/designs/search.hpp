#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiments/designs/exchange.hpp"
#include "experiments/designs/fraction.hpp"

namespace varsieve {

/// Of a coefficient, over the variance of the errors, for a Bayesian design.
inline constexpr double usual_prior_variance = 5;

/// A design to find. Unless it is Bayesian, some choice of runs must make its model estimable.
struct DesignRequest {
  EffectModel model;
  /// Besides those that exist.
  int runs;
  int seed;
  /// One over the prior variance of a coefficient, or zero for a D-optimal design.
  double precision = 0;
  Matrix existing = {};
  /// Empty if any run may be chosen.
  Matrix candidates = {};
  std::string algorithm = "auto";
  std::optional<int> exchange_size = {};
  bool distinct = false;
  std::optional<int> starts = {};
  /// One short search, for a design that is only one of thousands in a simulation.
  bool quick = false;
};

/// The new runs, with a score that takes in the existing ones.
struct FoundDesign : Attempt {
  std::string algorithm = {};
  /// No score is higher.
  double bound = 0;
  int starts = 0;
  int starts_at_best = 0;
  std::optional<Fraction> fraction = {};
};

/// The score is the log determinant. A job that is stopped gets the best design so far.
FoundDesign find_design(const DesignRequest& request, Job& job);

/// The score is minus E(s^2). The model is that of main effects, and the runs are even.
FoundDesign find_balanced_design(const DesignRequest& request, Job& job);

double d_efficiency_of(const EffectModel& model, const Matrix& levels);

}  // namespace varsieve
