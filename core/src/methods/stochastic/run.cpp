#include "methods/stochastic/run.hpp"

#include <algorithm>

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
  for (const int term : constraints.heredity == Heredity::none ? Subset() : terms) {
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
    terms = toggled(std::move(terms), term);
    if (!constraints.is_hereditary(terms)) terms = toggled(std::move(terms), term);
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
      scored_before_(landscape.scored()),
      work_before_(landscape.work()) {}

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

bool Run::step_down(const Neighbourhood& moves) {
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
  if (best.empty()) return false;
  make(best);
  mark(landscape.position().score);
  return true;
}

void Run::descend(const Neighbourhood& moves, std::optional<int> most) {
  // A scan of swaps costs as much as one of flips for every term in the model.
  const bool flips_first = moves.is_automatic() && landscape.has_costly_scores();
  for (int left = most.value_or(longest_descent()); left > 0 && !job.should_stop(); --left) {
    if (!(flips_first && step_down(Neighbourhood("flip1"))) && !step_down(moves)) return;
  }
}

}  // namespace varsieve
