#pragma once

#include "data/design.hpp"
#include "model/subset.hpp"

namespace varsieve {

/// Encodes `data`, refuses the options that mean nothing for its family, and applies any
/// pre-screen. `options` have been through `resolve_options`.
Design prepare_joint_design(const Dataset& data, const Options& options, Job& job);
/// The same for a verb that takes one response. It refuses several, and the criteria made for them.
Design prepare_design(const Dataset& data, const Options& options, Job& job);
void require_one_response(const Options& options);

/// Those last two steps, for a design that is already encoded.
void check_family(const Design& design, const Options& options, const Job& job);
/// Returns the terms that stay.
Subset prescreen(Design& design, const Options& options, Job& job);

}  // namespace varsieve
