#include "methods/stochastic/run.hpp"

namespace varsieve {
namespace {

/// Each improving move is equally likely, as when moves are tried in a random order.
std::vector<int> first_improvement(Run& run) {
  Landscape& landscape = run.landscape;
  const double here = landscape.position().score;
  for (int tries = 0; tries < landscape.terms(); ++tries) {
    std::vector<int> move = run.neighbourhood.draw(landscape, run.random);
    if (!move.empty() && is_below(landscape.score_after(move), here)) return move;
  }
  std::vector<int> chosen;
  int improving = 0;
  run.neighbourhood.scan(
      landscape, here,
      [&](std::span<const int> move, double score) {
        if (is_below(score, here) && draw_below(++improving, run.random) == 0)
          chosen.assign(move.begin(), move.end());
      },
      run.job);
  return chosen;
}

}  // namespace

void search_locally(Run& run) {
  const std::optional<int> most = run.options.moves;
  if (run.options.improvement == "steepest") return run.descend(run.neighbourhood, most);
  for (int left = most.value_or(run.longest_descent()); left > 0 && !run.job.should_stop();
       --left) {
    const std::vector<int> move = first_improvement(run);
    if (move.empty()) return;
    run.make(move);
    run.mark(run.landscape.position().score);
  }
}

}  // namespace varsieve
