#pragma once

#include <memory>
#include <string>

#include "inference/plan.hpp"
#include "inference/selector.hpp"

namespace varsieve::selective {

/// A selection that has been made in a way that tests can condition on.
struct Replay {
  Ground ground;
  Sigma sigma = {};
  std::string procedure = {};
  /// False if the response raised the limit on size.
  bool limit_is_fixed = true;
  /// It refers to `ground`.
  std::unique_ptr<Selector> selector = {};
};

/// Null if the search for the best subset ran out of work before it had a proof.
std::unique_ptr<Replay> select_for_replay(const Design& design, const Plan& plan, Job& job);

}  // namespace varsieve::selective
