#include <algorithm>
#include <cmath>

#include "base/constants.hpp"
#include "methods/stochastic/run.hpp"

namespace varsieve {

/// Takes the best move even if it is worse, and bars flipping a term back for a while, unless that
/// would beat the record.
void search_with_tabu(Run& run) {
  Landscape& landscape = run.landscape;
  const Options& options = run.options;
  const int free = landscape.terms() - static_cast<int>(landscape.constraints().kept.size());
  std::vector<int> barred_until(landscape.terms());
  // Without a number of moves, it goes on until it has made this many in vain.
  constexpr int patience = 30;
  for (int step = 0, last_record = 0; step < options.moves.value_or(last_record + patience);
       ++step) {
    if (run.job.should_stop() || (!options.moves && run.spent() >= 1)) return;
    const double record = run.best_score();
    std::vector<int> best;
    double ceiling = infinity;
    run.neighbourhood.scan(
        landscape, ceiling,
        [&](std::span<const int> move, double score) {
          const bool barred = std::any_of(move.begin(), move.end(),
                                          [&](int term) { return barred_until[term] > step; });
          if (barred && !(options.aspiration && is_below(score, record))) return;
          best.assign(move.begin(), move.end());
          ceiling = score;
        },
        run.job);
    if (best.empty()) continue;
    for (const int term : best) {
      // A tenure that varies cannot settle into a cycle. A term that came in is held more briefly,
      // as there are fewer to drop than to add.
      const int choices =
          landscape.has(term) ? free : static_cast<int>(landscape.position().terms.size());
      const int longest = std::clamp(choices / 3, 1, 8);
      barred_until[term] =
          step + 1 + (options.tenure ? *options.tenure : 1 + draw_below(longest, run.random));
    }
    run.make(best);
    run.mark(landscape.position().score);
    if (is_below(run.best_score(), record)) last_record = step;
  }
}

}  // namespace varsieve
