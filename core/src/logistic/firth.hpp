#pragma once

#include "logistic/logistic_fit.hpp"

namespace varsieve {

/// Moves `fit`, whose columns are independent, to the least deviance - log det(information).
void solve_by_firth(const Outcomes& outcomes, LogisticFit& fit);

}  // namespace varsieve
