#include "methods/stochastic/run.hpp"

#include <algorithm>

#include "base/constants.hpp"

namespace varsieve {

Subset Sampler::draw(const Constraints& constraints, Random& random) const {
  Subset terms;
  for (const int term : pool) {
    if (draw_share(random) < chance) terms.push_back(term);
  }
  return repaired(std::move(terms), constraints, random);
}

Subset repaired(Subset terms, const Constraints& constraints, Random& random) {
  const auto has = [&](int term) { return holds(terms, term); };
  const auto add = [&](int term) {
    if (!has(term)) terms = toggled(std::move(terms), term);
  };
  for (const int term : constraints.kept) add(term);
  for (const int term : Subset(terms)) {
    const std::vector<int>& parents = constraints.parents[term];
    while (!constraints.supports(term, has))
      add(parents[draw_below(static_cast<int>(parents.size()), random)]);
  }
  const int count = static_cast<int>(constraints.parents.size());
  // Kept terms and heredity may leave no way to the right size, so the tries are limited.
  for (int tries = 20 * count; tries > 0 && !constraints.allows(terms); --tries) {
    const bool too_large = std::ssize(terms) > constraints.max_size;
    const int term = too_large ? terms[draw_below(static_cast<int>(terms.size()), random)]
                               : draw_below(count, random);
    if (has(term) != too_large || holds(constraints.kept, term)) continue;
    if (Subset changed = toggled(terms, term); constraints.is_hereditary(changed))
      terms = std::move(changed);
  }
  return terms;
}

Run::Run(Landscape& landscape, const Options& options, const Sampler& sampler, int index, Job& job)
    : landscape(landscape),
      options(options),
      sampler(sampler),
      job(job),
      random(static_cast<std::uint64_t>(options.seed) << 32U | static_cast<std::uint64_t>(index)),
      neighbourhood(options.neighbourhood),
      hall(options.top + 4),
      index_(index),
      scored_before_(landscape.scored()) {}

double Run::best_score() const {
  return hall.models().empty() ? infinity : hall.models().begin()->score;
}

void Run::make(std::span<const int> move) {
  landscape.make(move);
  hall.offer(landscape.position());
}

void Run::mark(double score) {
  trace.push_back({index_ + 1, landscape.scored() - scored_before_, score, best_score()});
}

void Run::descend(const Neighbourhood& moves, int most) {
  for (; most > 0 && !job.should_stop(); --most) {
    std::vector<int> best;
    double ceiling = landscape.position().score;
    moves.scan(
        landscape, ceiling,
        [&](std::span<const int> move, double score) {
          if (!is_below(score, ceiling)) return;
          best.assign(move.begin(), move.end());
          ceiling = score;
        },
        job);
    if (best.empty()) return;
    make(best);
    mark(landscape.position().score);
  }
}

}  // namespace varsieve
