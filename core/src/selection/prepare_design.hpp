#pragma once

#include "data/design.hpp"

namespace varsieve {

/// Refuses several responses, and the criteria made for them.
void require_one_response(const Options& options);
/// Refuses the options that mean nothing for the design's family.
void check_family(const Design& design, const Options& options, const Job& job);
/// The scale of the weights decides how many terms a logistic model can pay for.
void note_weight_scale(const Design& design, Job& job);
/// Encodes `data`, with both checks. `options` have been through `resolve_options`.
Design prepare_design(const Dataset& data, const Options& options, Job& job);

}  // namespace varsieve
