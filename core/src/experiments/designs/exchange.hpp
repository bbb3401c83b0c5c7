#pragma once

#include "base/constants.hpp"
#include "base/job.hpp"
#include "experiments/effects.hpp"
#include "experiments/stream.hpp"

/// Searches for the runs that maximise det(prior + X'X).
namespace varsieve {

struct ExchangeProblem {
  const EffectModel& model;
  int runs;
  /// The information that there is without these runs.
  Matrix prior;
  /// No design has a larger log determinant, so a search that gets there is over.
  double bound;
};

/// The best design that one start of a search met.
struct Attempt {
  Matrix levels = {};
  /// More is better. It is minus infinity if the start found no usable design.
  double score = -infinity;
  /// If the runs came from candidates, which those are.
  std::vector<int> candidates = {};
};

/// A singular start is improved with this much added to the diagonal, until it no longer is.
inline constexpr double starting_ridge = 1e-4;

/// Tabu search from random levels, one level of one run at a time. It ends after `patience` moves
/// without a better design.
Attempt exchange_coordinates(const ExchangeProblem& problem, int patience, Stream& stream,
                             Job& job);

/// Runs to choose among.
struct CandidateRuns {
  Matrix levels;
  /// Their model matrix.
  Matrix columns;
  /// Whether each may be used only once.
  bool distinct;
  /// A pass tries to replace so many runs, those of least leverage.
  int exchange_size;
};

/// k-exchange from random candidates. At a local optimum it replaces a few runs at random and
/// converges again, and it ends after `patience` such kicks without a better design.
Attempt exchange_runs(const ExchangeProblem& problem, const CandidateRuns& candidates, int patience,
                      Stream& stream, Job& job);

}  // namespace varsieve
