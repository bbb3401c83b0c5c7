#pragma once

#include <vector>

#include "logistic/logistic_fit.hpp"

namespace varsieve {

/// For each column of a fit, a lower bound on the deviance of every model that it holds and that
/// lacks that column. Adds to `work`.
///
/// A row's variance falls by at most exp(-|t|) as its log odds move by t, and they move by at most
/// r s when the coefficients move a distance s in the Hessian's norm, where r^2 is the largest
/// x' H^-1 x. So the deviance rises by at least 2 (exp(-r s) + r s - 1) / r^2 (Bach, 2010), and
/// dropping a column takes an s of at least its Wald z.
std::vector<double> bound_removals(const LogisticFit& fit, const Outcomes& outcomes, double& work);

}  // namespace varsieve
