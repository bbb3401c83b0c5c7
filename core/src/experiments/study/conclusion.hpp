#pragma once

#include "model/subset.hpp"

namespace varsieve {

/// What a procedure made of one replicate.
struct Conclusion {
  /// Places among the world's effects.
  Subset selected = {};
  int runs = 0;
  bool proved = false;
};

}  // namespace varsieve
