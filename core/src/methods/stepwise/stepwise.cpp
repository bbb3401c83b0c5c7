#include "methods/stepwise/stepwise.hpp"

#include <cmath>
#include <set>

#include "base/constants.hpp"
#include "base/text.hpp"
#include "methods/walk.hpp"
#include "numeric/distributions.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

struct Directions {
  bool adds;
  bool drops;
};

/// A move, judged by the partial F test or the likelihood-ratio test between the models before and
/// after it.
struct Test {
  Move move;
  double f;
  double p_value;
};

/// One run of a greedy search.
class Stepper {
 public:
  Stepper(const Search& search, Directions directions, Leaderboard& visited, Job& job)
      : search_(search), directions_(directions), visited_(visited), job_(job), walk_(search, job) {
    if (!directions.adds) start_from_all_terms();
    record();
  }

  const Candidate& model() const { return walk_.model(); }
  std::vector<StepTaken>& steps() { return steps_; }

  void run_by_criterion() {
    reach_allowed_size();
    while (!job_.should_stop()) {
      const std::optional<Move> move = best_move(directions_);
      if (!move || !improves(*move) || !seen_.insert(walk_.after(*move).terms).second) break;
      take(*move);
    }
    offer_neighbours();
    if (!search_.options.all_sizes) return;
    while (!job_.should_stop()) {  // On to the far end, for a model of every size.
      const std::optional<Move> move = best_move({directions_.adds, !directions_.adds});
      if (!move) break;
      take(*move);
    }
  }

  void run_by_tests(Levels levels) {
    reach_allowed_size();
    // With a looser level in than out, a term can enter and leave for ever.
    while (!job_.should_stop() && seen_.insert(model().terms).second) {
      if (directions_.adds) {
        const std::optional<Test> test = most_extreme(walk_.additions());
        if (walk_.is_exact() || !test || !(test->p_value < *levels.in)) break;
        take(test->move);
      }
      while (directions_.drops && !job_.should_stop()) {
        const std::optional<Test> test = most_extreme(walk_.removals());
        if (!test || !(test->p_value > *levels.out)) break;
        take(test->move);
      }
    }
  }

 private:
  void start_from_all_terms() {
    if (walk_.fill()) return;
    if (job_.should_stop()) job_.give_up("the full model was fitted");
    throw InputError(concat("Backward selection starts from the model with every term, and ",
                            count_of(search_.problem.rows(), "row"), " are too few to fit it. Use ",
                            job_.option("method", "stepwise"), " or ",
                            job_.option("method", "auto"), "."));
  }

  void reach_allowed_size() {
    for (;;) {
      const std::optional<Move> move = best_move({model().size() < search_.constraints.min_size,
                                                  model().size() > search_.constraints.max_size});
      if (!move) return;
      take(*move);
    }
  }

  std::optional<Move> best_move(Directions directions) {
    const auto add = directions.adds ? walk_.best(walk_.additions()) : std::nullopt;
    const auto drop = directions.drops ? walk_.best(walk_.removals()) : std::nullopt;
    if (!add || !drop) return add ? add : drop;
    return search_.criterion.prefers(walk_.after(*add), walk_.after(*drop)) ? add : drop;
  }

  bool improves(const Move& move) const {
    // A model too large for the criterion to judge can only get better by shrinking.
    if (std::isinf(search_.criterion.score(model().fit, model().size()))) return !move.adds;
    return search_.criterion.prefers(walk_.after(move), model());
  }

  double statistic(const Move& move) const {
    const auto [small, large] =
        move.adds ? std::pair(model().fit, move.fit) : std::pair(move.fit, model().fit);
    if (large.df == small.df || small.loss <= large.loss) return 0;
    if (search_.problem.has_known_scale()) return small.loss - large.loss;
    if (large.loss <= search_.problem.exact_loss()) return infinity;
    return (small.loss - large.loss) / (large.df - small.df) /
           (large.loss / (search_.problem.rows() - large.df));
  }

  /// The most significant of some additions, or the least significant of some removals.
  std::optional<Test> most_extreme(const std::vector<Move>& moves) const {
    std::optional<Test> chosen;
    for (const Move& move : Walk::contenders(moves)) {
      const double f = statistic(move);
      const int df = std::max(std::abs(move.fit.df - model().fit.df), 1);
      const int residual_df = search_.problem.rows() - std::max(move.fit.df, model().fit.df);
      const Test test{move, f,
                      search_.problem.has_known_scale() ? chi_squared_upper_tail(f, df)
                                                        : f_upper_tail(f, df, residual_df)};
      // Tails that underflow to zero are told apart by the statistic.
      const auto weakness = [](const Test& t) { return std::pair(t.p_value, -t.f); };
      if (!chosen || (weakness(test) < weakness(*chosen)) == move.adds) chosen = test;
    }
    return chosen;
  }

  void take(const Move& move) {
    const double f = statistic(move);
    walk_.make(move);
    steps_.push_back({{move.term, move.adds, model().fit}, model().size(), f});
    record();
    job_.report([&] {
      const double share =
          static_cast<double>(model().size()) /
          std::max(directions_.adds ? search_.constraints.max_size : search_.problem.terms(), 1);
      return Progress{directions_.adds ? share : 1 - share, count_of(model().size(), "term")};
    });
  }

  void record() {
    if (search_.constraints.allows(model().terms)) visited_.offer(model());
  }

  /// The moves that were turned down are the nearest rivals.
  void offer_neighbours() {
    const auto offer = [&](const Candidate& rival) {
      if (search_.constraints.allows(rival.terms)) visited_.offer(rival);
    };
    if (directions_.adds) walk_.for_promising(walk_.additions(), visited_, offer);
    if (directions_.drops) walk_.for_promising(walk_.removals(), visited_, offer);
  }

  const Search& search_;
  Directions directions_;
  Leaderboard& visited_;
  Job& job_;
  Walk walk_;
  std::vector<StepTaken> steps_;
  std::set<Subset> seen_;
};

SearchResult search_greedily(const Search& search, Directions directions, Job& job) {
  Leaderboard visited = search.empty_board();
  Leaderboard finishers = search.empty_board();
  SearchResult result;
  const std::vector<Levels> grid = level_grid(search.options);
  const Leaderboard& contest = grid.empty() || search.options.along_path ? visited : finishers;
  std::optional<Subset> leader;
  if (grid.empty()) {
    Stepper stepper(search, directions, visited, job);
    stepper.run_by_criterion();
    result.steps = std::move(stepper.steps());
  }
  for (const Levels& levels : grid) {
    Stepper stepper(search, directions, visited, job);
    stepper.run_by_tests(levels);
    if (search.constraints.allows(stepper.model().terms)) finishers.offer(stepper.model());
    if (!contest.top().empty() && contest.top()[0].terms != leader) {
      leader = contest.top()[0].terms;
      result.steps = std::move(stepper.steps());
      result.levels = levels;
    }
    if (job.should_stop()) break;
  }
  // If every run ended saturated, the models on the way are all there is to choose from.
  result.top = contest.top().empty() ? visited.top() : contest.top();
  result.by_size = visited.by_size();
  result.stop = job.stop_reason();
  return result;
}

}  // namespace

std::vector<Levels> level_grid(const Options& options) {
  std::vector<Levels> grid;
  for (const double in : options.alpha_in) {
    for (const double out : options.alpha_out) {
      const bool on_preset_grid = options.preset == "screening" && options.alpha_out.size() > 1;
      if (in >= out || !on_preset_grid) grid.push_back({in, out});
    }
  }
  if (!grid.empty()) return grid;
  const Method& method = method_named(options.method);
  for (const double level : options.alpha_in.empty() ? options.alpha_out : options.alpha_in) {
    grid.push_back({method.tests_in ? std::optional(level) : std::nullopt,
                    method.tests_out ? std::optional(level) : std::nullopt});
  }
  return grid;
}

SearchResult search_forward(const Search& search, Job& job) {
  return search_greedily(search, {.adds = true, .drops = false}, job);
}

SearchResult search_backward(const Search& search, Job& job) {
  return search_greedily(search, {.adds = false, .drops = true}, job);
}

SearchResult search_stepwise(const Search& search, Job& job) {
  return search_greedily(search, {.adds = true, .drops = true}, job);
}

}  // namespace varsieve
