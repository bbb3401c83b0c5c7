#pragma once

#include <span>
#include <vector>

#include "logistic/logistic_problem.hpp"

namespace varsieve {

/// What adding each of `terms`, one at a time, would do to a fit, from one Newton step for each.
/// The forecast deviance is the score test's. A term that the fit's columns all but determine gets
/// no bound. Adds to `work`.
std::vector<Forecast> forecast_additions(const LogisticProblem& problem, const LogisticFit& base,
                                         std::span<const int> terms, int threads, double& work);

}  // namespace varsieve
