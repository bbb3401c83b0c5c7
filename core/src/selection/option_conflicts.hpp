#pragma once

#include "varsieve/context.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

/// Whether the method puts forward a few models for the criterion to rank, rather than steer by it.
bool proposes_models(const Options& options);

/// Throws `InputError` at an option that the others would leave without effect. Those that rank
/// models count only for a verb that `selects`.
void refuse_conflicts(const Options& options, bool selects, OptionStyle style);

}  // namespace varsieve
