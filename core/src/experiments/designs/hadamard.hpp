#pragma once

#include <optional>

#include "numeric/matrix.hpp"

namespace varsieve {

/// A Plackett-Burman design: `runs - 1` balanced, orthogonal columns. Paley's constructions and
/// doubling give every multiple of four below 92, and most above.
std::optional<Matrix> plackett_burman(int runs);

}  // namespace varsieve
