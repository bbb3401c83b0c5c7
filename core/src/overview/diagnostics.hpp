#pragma once

#include "data/design.hpp"
#include "varsieve/report.hpp"

/// What a report's pictures need of the rows.
namespace varsieve {

/// None for several responses.
std::vector<Report::Residual> sample_residuals(const Dataset& data, const Design& design,
                                               const Model& model, Job& job);

/// None unless the table is a small experiment whose factors each have two levels, about equally
/// often. Of effects that are aliased, the first stands for all.
std::vector<Coefficient> two_level_effects(const Design& design);

}  // namespace varsieve
