#include <array>
#include <cmath>
#include <set>

#include "inference/cell_walk.hpp"
#include "inference/contest.hpp"
#include "inference/selectors.hpp"
#include "linear/linear_problem.hpp"
#include "methods/walk.hpp"

namespace varsieve::selective {
namespace {

/// The search's problem for one response on the line.
struct Probe {
  Probe(const Ground& ground, const Contrast& contrast, double offset)
      : basis(ground.basis), problem(basis) {
    add_scaled(basis.matrix.col(basis.columns()), offset, contrast.direction.data(),
               basis.matrix.rows());
  }

  Basis basis;
  LinearProblem problem;
};

/// One run of a greedy search, for one response. It takes three walks in step, at offsets of zero
/// and either `reach`, whose losses fix each model's RSS as a quadratic.
class GreedyTrace {
 public:
  GreedyTrace(const std::array<Search, 3>& searches, const Contest& contest, double reach,
              Place place, Job& job)
      : search_(searches[1]),
        contest_(contest),
        reach_(reach),
        place_(place),
        walks_{Walk(searches[0], job), Walk(searches[1], job), Walk(searches[2], job)},
        adds_(search_.options.method != "backward"),
        drops_(search_.options.method != "forward") {
    for (Walk& walk : walks_) {
      if (!adds_ && !walk.fill()) throw Halted();
    }
  }

  const Subset& model() const { return walks_[1].model().terms; }

  /// The next move, if any. Adds to `conditions` that it is the one.
  std::optional<Move> decide(Conditions& conditions) {
    const Constraints& constraints = search_.constraints;
    const int size = walks_[1].model().size();
    const bool too_small = size < constraints.min_size;
    std::vector<Option> options = leaders(too_small, size > constraints.max_size, conditions);
    const bool forced = !options.empty();
    if (!forced) options = leaders(adds_, drops_, conditions);
    if (options.empty()) return {};
    Option winner = options[0];
    for (const Option& option : options) {
      if (search_.criterion.prefers(option.after, winner.after)) winner = option;
    }
    if (!forced) {
      const Option& stay = options.emplace_back(staying());
      const bool improves = std::isinf(search_.criterion.score(stay.after.fit, size))
                                ? winner.after.size() < size
                                : search_.criterion.prefers(winner.after, stay.after);
      if (!improves) winner = stay;
    }
    for (const Option& option : options) require(winner.contender, option.contender, conditions);
    return winner.move;
  }

  void make(const Move& move) {
    for (Walk& walk : walks_) walk.make(move);
  }

 private:
  /// A move or none, with the fit that it gives to this response.
  struct Option {
    std::optional<Move> move;
    Candidate after;
    Contender contender;
  };

  Contender contender(const std::array<Fit, 3>& fits, int size) const {
    const auto [below, at, above] = fits;
    return {{at.loss, (above.loss - below.loss) / (2 * reach_),
             (above.loss + below.loss - 2 * at.loss) / (2 * reach_ * reach_), 1},
            at.df,
            size};
  }

  Fit fit_of(const Contender& contender) const {
    return {std::max(contender.rss.at(place_), search_.problem.exact_loss()), contender.df};
  }

  void require(const Contender& winner, const Contender& loser, Conditions& conditions) const {
    if (const auto margin = contest_.margin(winner, loser))
      conditions.require_near(place_.offset, *margin);
  }

  Option staying() const {
    const Contender own =
        contender({walks_[0].model().fit, walks_[1].model().fit, walks_[2].model().fit},
                  walks_[1].model().size());
    return {{}, {model(), fit_of(own)}, own};
  }

  /// The best move of each kind and rank. Adds to `conditions` that they are.
  std::vector<Option> leaders(bool adds, bool drops, Conditions& conditions) {
    std::vector<Option> options;
    if (adds) add_leaders(&Walk::additions, options, conditions);
    if (drops) add_leaders(&Walk::removals, options, conditions);
    return options;
  }

  void add_leaders(const std::vector<Move>& (Walk::*list)(), std::vector<Option>& options,
                   Conditions& conditions) {
    const std::vector<Move>& below = (walks_[0].*list)();
    const std::vector<Move>& above = (walks_[2].*list)();
    std::vector<Move> moves = (walks_[1].*list)();
    std::vector<Contender> contenders(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const int size = walks_[1].model().size() + (moves[i].adds ? 1 : -1);
      contenders[i] = contender({below[i].fit, moves[i].fit, above[i].fit}, size);
      moves[i].fit = fit_of(contenders[i]);
    }
    for (const Move& leader : Walk::contenders(moves)) {
      const auto is_leader = [&](const Move& move) { return move.term == leader.term; };
      const Contender& own =
          contenders[std::find_if(moves.begin(), moves.end(), is_leader) - moves.begin()];
      for (const Contender& other : contenders) {
        if (other.df == own.df) require(own, other, conditions);
      }
      options.push_back({leader, walks_[1].after(leader), own});
    }
  }

  const Search& search_;
  const Contest& contest_;
  double reach_;
  Place place_;
  std::array<Walk, 3> walks_;
  bool adds_;
  bool drops_;
};

/// Reruns a greedy search for any response on the line of one question.
class GreedyLine {
 public:
  GreedyLine(const Ground& ground, const GreedyRun& run, const Question& question)
      : ground_(ground),
        run_(run),
        question_(question),
        contest_(run.settings, ground.noise),
        // With this reach, all three coefficients of a quadratic are about equally accurate.
        reach_(std::sqrt(ModelSpan(ground.basis, run.model).rss())),
        probes_{Probe(ground, question.contrast, -reach_), Probe(ground, question.contrast, 0),
                Probe(ground, question.contrast, reach_)} {}

  Cell cell_at(Place place, Job& job) const {
    const Criterion criterion = contest_.criterion(place.residual_change);
    const auto search = [&](int i) {
      return Search{probes_[i].problem, criterion, ground_.candidates.constraints, run_.options};
    };
    const std::array searches{search(0), search(1), search(2)};
    GreedyTrace trace(searches, contest_, reach_, place, job);
    const Goal goal(run_.moves, question_);
    // Where a move can be undone, no single move rules the observed model out.
    const bool any_moves = run_.options.method == "stepwise" && !question_.by_path;
    Cell cell;
    std::set<Subset> seen;
    for (int step = 0; question_.step == 0 || step < question_.step; ++step) {
      const std::optional<Move> move = trace.decide(cell.conditions);
      if (!move || !seen.insert(trace.model()).second) {
        cell.same = question_.step == 0 && trace.model() == run_.model;
        return cell;
      }
      if (!any_moves && !goal.admits(step, move->term)) return cell;
      trace.make(*move);
    }
    cell.same = true;
    return cell;
  }

 private:
  const Ground& ground_;
  const GreedyRun& run_;
  const Question& question_;
  Contest contest_;
  double reach_;
  std::array<Probe, 3> probes_;
};

class GreedySelector final : public Selector {
 public:
  GreedySelector(const Ground& ground, GreedyRun run) : ground_(ground), run_(std::move(run)) {}

  std::vector<int> model() const override {
    if (run_.options.method != "forward") return run_.model;
    std::vector<int> model = ground_.kept();
    model.insert(model.end(), run_.moves.begin(), run_.moves.end());
    return model;
  }

  std::unique_ptr<Event> event(const Question& question, Job& job) const override {
    const auto line = std::make_shared<GreedyLine>(ground_, run_, question);
    return std::make_unique<CellWalk>(
        [line, &job](Place place) { return line->cell_at(place, job); }, job);
  }

 private:
  const Ground& ground_;
  GreedyRun run_;
};

}  // namespace

std::unique_ptr<Selector> greedy_selector(const Ground& ground, GreedyRun run) {
  return std::make_unique<GreedySelector>(ground, std::move(run));
}

}  // namespace varsieve::selective
