#pragma once

#include "varsieve/context.hpp"

namespace varsieve::io {

/// The core's Unicode functions, built on utf8proc. Text that is not UTF-8 passes through as it is.
Unicode unicode();

}  // namespace varsieve::io
