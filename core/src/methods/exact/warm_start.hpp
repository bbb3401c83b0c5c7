#pragma once

#include "methods/walk.hpp"

namespace varsieve {

/// Fills a leaderboard with good models by local search, since branch and bound can only prune
/// against what it has already found.
class WarmStart {
 public:
  WarmStart(const Search& search, Leaderboard& board, Job& job);

  /// Forward selection, backward selection where it is cheap, and a descent from the best of those.
  /// Finds an allowed model even if the job has stopped.
  void run();

 private:
  void offer(const Candidate& model);
  void make(const Move& move);
  void go_forward();
  void go_backward();
  void descend();
  bool improve_by_flip();
  bool improve_by_swap();

  const Search& search_;
  Leaderboard& board_;
  Job& job_;
  Walk walk_;
};

}  // namespace varsieve
