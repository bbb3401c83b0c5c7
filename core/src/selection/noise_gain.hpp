#pragma once

#include <vector>

#include "selection/settings.hpp"

/// EBIC's charge rests on the chi-squared law of what a noise term gains. With few rows, or few
/// events, the gain has a far heavier tail. EBICc corrects the charge from that tail.
namespace varsieve {

/// For each size, what EBICc adds to EBIC's charge: just enough that noise is unlikely to give any
/// model of that size a better score than the `kept` terms alone. It depends on the shape of the
/// table, and not on the response's values.
std::vector<double> small_sample_surcharges(const Shape& shape, const CriterionInputs& inputs,
                                            const Subset& kept, int most_terms);

}  // namespace varsieve
