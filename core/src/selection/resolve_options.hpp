#pragma once

#include <string_view>

#include "varsieve/context.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

/// Fills in all that the verb, the method and the preset imply, leaving only what depends on the
/// data. Throws `InputError` if an option is out of range, or would have no effect.
Options resolve_options(Options options, std::string_view verb, OptionStyle style);
/// For a verb that runs `select` on parts of the rows, and so has a use for groups even if the
/// procedure has no folds.
Options resolve_with_outer_groups(Options options, OptionStyle style);

}  // namespace varsieve
