#include "methods/exact/warm_start.hpp"

#include <algorithm>

#include "methods/admission.hpp"

namespace varsieve {
namespace {

/// Forward selection goes this many terms past its best model, for terms that help only together.
constexpr int patience = 10;
/// Backward selection takes cubic time. Past about this many terms that is as long as an easy
/// proof.
constexpr int most_terms_backward = 150;
/// Among so few terms the proof is quicker than more moves, which are slow for a large factor.
constexpr int most_terms_forward_only = 8;

}  // namespace

WarmStart::WarmStart(const Search& search, Leaderboard& board, Job& job)
    : search_(search), board_(board), job_(job), walk_(search, job) {}

void WarmStart::offer(const Candidate& model) {
  const bool wanted = search_.constraints.allows(model.terms) && board_.would_enter(model);
  if (wanted && !board_.lists(model.terms) && is_minimal(search_, model)) board_.offer(model);
}

void WarmStart::make(const Move& move) {
  walk_.make(move);
  offer(walk_.model());
}

void WarmStart::run() {
  offer(walk_.model());
  if (search_.hint) offer({*search_.hint, search_.problem.fit(*search_.hint)});
  if (!search_.hint || board_.keeps_all_sizes() || board_.top().empty()) go_forward();
  const int terms = search_.problem.terms();
  if (board_.top().empty() || terms <= most_terms_forward_only) return;
  if (terms <= most_terms_backward && terms < search_.problem.rows() / 2) go_backward();
  walk_.go_to(board_.top()[0].terms);
  descend();
}

void WarmStart::go_forward() {
  while (board_.top().empty() || !job_.should_stop()) {
    const bool hopeless =
        !board_.top().empty() && walk_.model().size() >= board_.top()[0].size() + patience;
    if (hopeless && !board_.keeps_all_sizes()) return;
    const std::optional<Move> move = walk_.best(walk_.additions());
    if (!move) return;
    make(*move);
  }
}

void WarmStart::go_backward() {
  walk_.fill();
  offer(walk_.model());
  while (!job_.should_stop()) {
    const std::optional<Move> move = walk_.best(walk_.removals());
    if (!move) return;
    make(*move);
  }
}

void WarmStart::descend() {
  // Ties within the tolerance could, in principle, go round in a circle.
  int moves_left = 4 * (search_.constraints.max_size + patience);
  while (moves_left-- > 0 && !job_.should_stop() && (improve_by_flip() || improve_by_swap())) {
  }
}

bool WarmStart::improve_by_flip() {
  std::optional<Move> chosen;
  for (const std::vector<Move>* moves : {&walk_.removals(), &walk_.additions()}) {
    walk_.for_promising(*moves, board_, [&](const Candidate& model) { offer(model); });
    const std::optional<Move> move = walk_.best(*moves);
    if (move && search_.criterion.prefers(walk_.after(*move),
                                          chosen ? walk_.after(*chosen) : walk_.model())) {
      chosen = move;
    }
  }
  if (chosen) make(*chosen);
  return chosen.has_value();
}

bool WarmStart::improve_by_swap() {
  bool improved = false;
  for (const int term : Subset(walk_.model().terms)) {
    const Candidate before = walk_.model();
    if (job_.should_stop()) break;
    if (!walk_.can_drop(term)) continue;
    walk_.make({term, false, {}});
    const std::vector<Move>& moves = walk_.additions();
    walk_.for_promising(moves, board_, [&](const Candidate& model) { offer(model); });
    const std::optional<Move> move = walk_.best(moves);
    const bool better =
        move && move->term != term && search_.criterion.prefers(walk_.after(*move), before);
    walk_.make(better ? *move : Move{term, true, {}});
    improved = improved || better;
  }
  return improved;
}

}  // namespace varsieve
