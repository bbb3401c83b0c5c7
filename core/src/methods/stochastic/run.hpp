#pragma once

#include <optional>
#include <vector>

#include "base/constants.hpp"
#include "methods/stochastic/neighbourhood.hpp"
#include "varsieve/select.hpp"

namespace varsieve {

/// Where random models come from.
struct Sampler {
  /// The terms that they, and annealing's proposals, are drawn from; and the chance of each.
  std::vector<int> pool;
  double chance = 0.5;

  Subset draw(const Constraints& constraints, Random& random) const;
};

/// The nearest that random changes bring `terms` to a model that the constraints allow.
Subset repaired(Subset terms, const Constraints& constraints, Random& random);

/// One start of a stochastic search: what it works with, and what it has found.
class Run {
 public:
  Run(Landscape& landscape, const Options& options, const Sampler& sampler, int index, Job& job);

  Landscape& landscape;
  const Options& options;
  const Sampler& sampler;
  Job& job;
  Random random;
  Neighbourhood neighbourhood;
  Hall hall;
  std::vector<TracePoint> trace;
  double allowance = infinity;

  double best_score() const;
  void make(std::span<const int> move);
  /// Adds a point to the trace.
  void mark(double score);
  /// Takes the best move of `moves` while that improves, at most `most` times.
  void descend(const Neighbourhood& moves, std::optional<int> most = {});
  /// The default for that, which only guards against going round in a circle.
  int longest_descent() const { return 100 + 10 * landscape.terms(); }
  /// The share of its allowance of work that it has used. Tuned settings end the search at 1.
  double spent() const { return (landscape.work() - work_before_) / allowance; }

 private:
  bool step_down(const Neighbourhood& moves);

  int index_;
  double scored_before_;
  double work_before_;
};

/// Each searches from the landscape's position.
void search_locally(Run& run);
void anneal(Run& run);
void evolve(Run& run);
void search_with_tabu(Run& run);

}  // namespace varsieve
