#include "methods/walk.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace varsieve {

Walk::Walk(const Search& search, Job& job)
    : search_(search),
      job_(job),
      state_(search.problem.make_state()),
      model_{{}, state_->fit()},
      present_(search.problem.terms()) {
  for (const int term : search.constraints.kept) make({term, true, {}});
  for (const int term : search.constraints.kept) {
    if (!is_supported(term)) add_parent_of(term);
  }
}

/// Under weak heredity a kept product needs either parent, so take the better.
void Walk::add_parent_of(int term) {
  std::vector<Move> moves;
  for (const int parent : search_.constraints.parents[term]) {
    moves.push_back({parent, true, state_->with(parent)});
  }
  make(*best(moves));
}

const std::vector<Move>& Walk::additions() {
  additions_.clear();
  if (model_.size() >= search_.constraints.max_size) return additions_;
  const bool free_of_heredity = search_.constraints.heredity == Heredity::none;
  const int rows = search_.problem.rows();
  const bool costly = search_.problem.has_costly_fits();
  for (int term = 0; term < std::ssize(present_); ++term) {
    if (has(term) || !(free_of_heredity || is_supported(term))) continue;
    const Fit fit = costly ? state_->least_with(term) : state_->with(term);
    if (can_reach(fit, rows)) additions_.emplace_back() = {term, true, fit};
  }
  if (costly) refine(additions_);
  return additions_;
}

/// Fits the moves in the order of their bounds, and keeps those that could be among the best few
/// of their rank. No ranking or list has a use for the others.
void Walk::refine(std::vector<Move>& moves) {
  std::vector<Move> bounded = std::exchange(moves, {});
  std::stable_sort(bounded.begin(), bounded.end(),
                   [](const Move& a, const Move& b) { return a.fit.loss < b.fit.loss; });
  const int wanted = search_.options.top;
  std::map<int, std::multiset<double>> losses;
  for (const Move& move : bounded) {
    const std::multiset<double>& rivals = losses[move.fit.df];
    if (std::ssize(rivals) >= wanted && *std::next(rivals.begin(), wanted - 1) <= move.fit.loss)
      continue;
    if (!moves.empty() && job_.should_stop()) break;
    const Fit fit = move.adds ? state_->with(move.term) : state_->without(move.term);
    if (move.adds && !can_reach(fit, search_.problem.rows())) continue;
    losses[fit.df].insert(fit.loss);
    moves.push_back({move.term, move.adds, fit});
  }
  std::sort(moves.begin(), moves.end(),
            [](const Move& a, const Move& b) { return a.term < b.term; });
}

bool Walk::can_drop(int term) const {
  const Constraints& constraints = search_.constraints;
  const bool may_be_parent =
      constraints.heredity != Heredity::none && constraints.parents[term].empty();
  return !holds(constraints.kept, term) &&
         (!may_be_parent || constraints.is_hereditary(toggled(model_.terms, term)));
}

const std::vector<Move>& Walk::removals() {
  removals_.clear();
  if (model_.size() <= search_.constraints.min_size) return removals_;
  for (const int term : model_.terms) {
    if (can_drop(term)) removals_.push_back({term, false, state_->least_without(term)});
  }
  if (search_.problem.has_costly_fits()) refine(removals_);
  return removals_;
}

std::vector<Move> Walk::contenders(const std::vector<Move>& moves) {
  std::vector<Move> leaders;
  for (const Move& move : moves) {
    const auto leader = std::find_if(leaders.begin(), leaders.end(), [&](const Move& other) {
      return other.fit.df == move.fit.df;
    });
    // A tie leaves the earlier term in the model: it is added first, and dropped last.
    const double edge = move.adds ? 1 - tie_tolerance : 1 + tie_tolerance;
    if (leader == leaders.end()) {
      leaders.push_back(move);
    } else if (move.fit.loss < leader->fit.loss * edge) {
      *leader = move;
    }
  }
  return leaders;
}

std::optional<Move> Walk::best(const std::vector<Move>& moves) const {
  std::optional<Move> chosen;
  for (const Move& move : contenders(moves)) {
    if (!chosen || search_.criterion.prefers(after(move), after(*chosen))) chosen = move;
  }
  return chosen;
}

void Walk::for_promising(const std::vector<Move>& moves, const Leaderboard& board,
                         const std::function<void(const Candidate&)>& take) const {
  int df = 0;
  double limit = 0;
  for (const Move& move : moves) {
    const int size = model_.size() + (move.adds ? 1 : -1);
    if (size > search_.constraints.max_size) return;
    if (std::exchange(df, move.fit.df) != move.fit.df) limit = board.limit(size, df);
    if (move.fit.loss > limit * (1 + tie_tolerance)) continue;
    take(after(move));
    df = 0;
  }
}

void Walk::make(const Move& move) {
  if (move.adds) {
    state_->add(move.term);
  } else {
    state_->drop(move.term);
  }
  present_[move.term] = static_cast<char>(move.adds);
  model_ = {toggled(std::move(model_.terms), move.term), state_->fit()};
}

void Walk::go_to(const Subset& terms) {
  for (const int term : Subset(model_.terms)) {
    if (!holds(terms, term) && !job_.should_stop()) make({term, false, {}});
  }
  for (const int term : terms) {
    if (!has(term) && !job_.should_stop()) make({term, true, {}});
  }
}

bool Walk::fill() {
  for (int term = 0; term < std::ssize(present_); ++term) {
    if (has(term) || !is_supported(term)) continue;
    const Fit fit = state_->with(term);
    if (fit.df >= search_.problem.rows() || job_.should_stop()) return false;
    if (fit.df > model_.fit.df) make({term, true, fit});
  }
  return true;
}

}  // namespace varsieve
