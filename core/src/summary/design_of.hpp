#pragma once

#include "data/design.hpp"
#include "summary/contents.hpp"

namespace varsieve::pooling {

/// The design that the rows would give. `options` have been through `with_recipe`.
Design design_of(const Contents& contents, const Options& options, Job& job);

}  // namespace varsieve::pooling
