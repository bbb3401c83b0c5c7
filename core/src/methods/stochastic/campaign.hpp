#pragma once

#include <functional>
#include <memory>

#include "methods/stochastic/run.hpp"

namespace varsieve {

/// Many starts of one stochastic search, and the best that they found.
struct Campaign {
  const Options& options;
  const Constraints& constraints;
  /// Gives a landscape for a start. If it may be called and used on several threads at once, starts
  /// run side by side; otherwise they take turns on one.
  std::function<std::unique_ptr<Landscape>()> make_landscape;
  bool parallel = false;
  /// Where the first start begins. Without it, tuned settings begin by descending from the smallest
  /// model.
  std::optional<Subset> first = {};
  /// Without a number of starts, they go on until several agree or this much work is done.
  double budget = 0;
  /// The work after which a start ends, unless the options say how long it is.
  double allowance = infinity;

  struct Outcome {
    Hall hall;
    SearchLog log = {};
  };

  /// The result does not depend on the number of threads. Scores in the trace are raw.
  Outcome run(Job& job) const;
};

/// Notes it if the options' moves cannot reach every allowed model.
void note_obstacle(const Options& options, const Constraints& constraints, int terms, Job& job);

}  // namespace varsieve
