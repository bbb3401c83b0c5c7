#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "methods/stochastic/run.hpp"

namespace varsieve {
namespace {

struct SubsetHash {
  std::size_t operator()(const Subset& terms) const {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(terms.data()), terms.size() * sizeof(int)});
  }
};

class Evolution {
 public:
  explicit Evolution(Run& run)
      : run_(run),
        options_(run.options),
        size_(options_.population.value_or(40)),
        mutation_(options_.mutation.value_or(1.0 / run.landscape.terms())) {}

  void evolve() {
    population_.push_back(run_.landscape.position());
    while (std::ssize(population_) < size_)
      population_.push_back(scored(run_.sampler.draw(run_.landscape.constraints(), run_.random)));
    // Without a number of generations, it goes on until this many have brought nothing better.
    constexpr int patience = 15;
    for (int generation = 1, last_record = 0;; ++generation) {
      std::sort(population_.begin(), population_.end());
      run_.mark(population_[0].score);
      if (generation >= options_.generations.value_or(last_record + patience) ||
          run_.job.should_stop() || (!options_.generations && run_.spent() >= 1))
        return;
      // Children are scored by their flips from the position, which are fewest from the best.
      if (population_[0].score < run_.landscape.position().score)
        run_.make(run_.landscape.way_to(population_[0].terms));
      const double record = run_.best_score();
      breed();
      if (is_below(run_.best_score(), record)) last_record = generation;
    }
  }

 private:
  Scored scored(Subset terms) {
    const auto [known, is_new] = scores_.try_emplace(terms);
    if (is_new) known->second = run_.landscape.score_of(terms);
    Scored model{known->second, std::move(terms)};
    if (is_new) run_.hall.offer(model);
    return model;
  }

  void breed() {
    std::vector<Scored> next(population_.begin(),
                             population_.begin() + std::min(options_.elite.value_or(2), size_ - 1));
    next.reserve(size_);
    while (std::ssize(next) < size_) {
      const Subset& mother = population_[choose_parent(true)].terms;
      const Subset& father = population_[choose_parent(false)].terms;
      for (Subset& child : cross(mother, father)) {
        mutate(child);
        if (std::ssize(next) < size_)
          next.push_back(
              scored(repaired(std::move(child), run_.landscape.constraints(), run_.random)));
      }
    }
    population_ = std::move(next);
  }

  /// The population is in order, best first.
  int choose_parent(bool is_first) {
    if (options_.parents == "tournament") {
      const int one = draw_below(size_, run_.random);
      return std::min(one, draw_below(size_, run_.random));
    }
    if (options_.parents == "rank_uniform" && !is_first) return draw_below(size_, run_.random);
    int ticket = draw_below(size_ * (size_ + 1) / 2, run_.random);  // Each has as many as its rank.
    int index = 0;
    while ((ticket -= size_ - index) >= 0) ++index;
    return index;
  }

  std::array<Subset, 2> cross(const Subset& mother, const Subset& father) {
    const int point = 1 + draw_below(std::max(run_.landscape.terms() - 1, 1), run_.random);
    const bool at_point = options_.crossover == "one_point";
    std::array<Subset, 2> children;
    for (Subset& child : children) child.reserve(mother.size() + father.size() + 1);
    for (auto hers = mother.begin(), his = father.begin();
         hers != mother.end() || his != father.end();) {
      const bool from_mother = his == father.end() || (hers != mother.end() && *hers <= *his);
      const bool from_father = !from_mother || (his != father.end() && *his == *hers);
      const int term = from_mother ? *hers : *his;
      const int side = from_mother && from_father ? 0
                       : at_point                 ? static_cast<int>(term >= point)
                                                  : draw_below(2, run_.random);
      if (from_mother) children[side].push_back(*hers++);
      if (from_father) children[1 - side].push_back(*his++);
    }
    return children;
  }

  /// Skips from one mutated term to the next, so that its time does not grow with the terms.
  void mutate(Subset& terms) {
    for (double term = -1; mutation_ > 0;) {
      term += 1 + draw_failures(mutation_, run_.random);
      if (term >= run_.landscape.terms()) return;
      terms = toggled(std::move(terms), static_cast<int>(term));
    }
  }

  Run& run_;
  const Options& options_;
  int size_;
  double mutation_;
  std::vector<Scored> population_;
  std::unordered_map<Subset, double, SubsetHash> scores_;
};

}  // namespace

void evolve(Run& run) {
  Evolution(run).evolve();
}

}  // namespace varsieve
