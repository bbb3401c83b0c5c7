#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include "base/job.hpp"
#include "focus/omission.hpp"
#include "methods/stochastic/landscape.hpp"

namespace varsieve::fic {

/// Four thousand million models take about a minute.
inline constexpr int most_enumerated_terms = 32;

/// Visits the allowed models whose last few optional terms are as `part` says. Each model comes
/// from its parent by leaving out one term, and most parents have few rows left to update.
class Enumeration {
 public:
  static std::size_t parts(const Scorer& scorer) {
    return std::size_t{1} << (scorer.optional().size() - free_terms(scorer));
  }

  Enumeration(const Scorer& scorer, std::size_t part);

  /// Adds up what `visit(omission)` returns.
  double run(const auto& visit) {
    const double total = descend(0, free_terms(scorer_), visit);
    for (int term = 0; term < scorer_.terms(); ++term) {
      if (present_[term] == 0) without_[term] = total;
    }
    return total;
  }
  /// The model that is being visited.
  Subset model() const;
  /// For each term, the part of that sum which came from models without it.
  const std::vector<double>& without() const { return without_; }
  double visited() const { return visited_; }

 private:
  static int free_terms(const Scorer& scorer) {
    return std::min<int>(scorer.optional().size(), 18);
  }
  bool is_hereditary() const;

  double descend(int depth, int undecided, const auto& visit) {
    const Constraints& rules = scorer_.constraints();
    if (size_ < rules.min_size || size_ - undecided > rules.max_size) return 0;
    double total = 0;
    if (size_ <= rules.max_size && (rules.heredity == Heredity::none || is_hereditary())) {
      ++visited_;
      total = visit(tableaux_[depth].omission);
    }
    for (int next = undecided - 1; next >= 0; --next) {
      const int term = scorer_.optional()[next];
      tableaux_[depth + 1].leave_out(tableaux_[depth], scorer_.start(term),
                                     scorer_.start(term + 1));
      present_[term] = 0;
      --size_;
      const double below = descend(depth + 1, next, visit);
      ++size_;
      present_[term] = 1;
      without_[term] += below;
      total += below;
    }
    return total;
  }

  const Scorer& scorer_;
  std::vector<Tableau> tableaux_;
  std::vector<char> present_;
  int size_;
  std::vector<double> without_;
  double visited_ = 0;
};

struct Ranking {
  Hall best;
  double scored = 0;
};

/// So many models with the least `score(omission)`. If the job stops, they are the best so far.
Ranking rank_every_model(const Scorer& scorer, int count, const auto& score, Job& job) {
  const std::size_t parts = Enumeration::parts(scorer);
  Ranking ranking{Hall(count)};
  std::mutex lock;
  parallel_for(parts, job.threads(), [&](std::size_t part) {
    if (part > 0 && job.should_stop()) return;
    Enumeration enumeration(scorer, part);
    Hall own(count);
    std::unique_lock held(lock);
    double ceiling = ranking.best.ceiling();
    held.unlock();
    enumeration.run([&](const Omission& omission) {
      if (const double value = score(omission); value <= ceiling) {
        own.offer({value, enumeration.model()});
        ceiling = std::min(ceiling, own.ceiling());
      }
      return 0.0;
    });
    job.report([&] {
      return Progress{static_cast<double>(part) / static_cast<double>(parts), "scoring models"};
    });
    held.lock();
    for (const Scored& model : own.models()) ranking.best.offer(model);
    ranking.scored += enumeration.visited();
  });
  return ranking;
}

}  // namespace varsieve::fic
