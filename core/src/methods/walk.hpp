#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "methods/method.hpp"

namespace varsieve {

/// A model that moves a term at a time, and only in ways that the constraints allow. It may be
/// smaller than the minimum size, or be made larger than the maximum by `fill`.
class Walk {
 public:
  /// Starts from the kept terms, with whatever parents they need.
  Walk(const Search& search, Job& job);

  const Candidate& model() const { return model_; }
  bool is_exact() const { return model_.fit.loss <= search_.problem.exact_loss(); }
  /// The model after a move.
  Candidate after(const Move& move) const { return {toggled(model_.terms, move.term), move.fit}; }

  /// Whether a present term is neither kept nor needed by a product.
  bool can_drop(int term) const;
  /// Every allowed move of one kind, in the order of the terms. A term that the model already
  /// determines is not offered, nor one that would leave no residual degree of freedom. Where
  /// fits are costly, additions that are behind `top` others of their rank may be left out.
  const std::vector<Move>& additions();
  const std::vector<Move>& removals();
  /// Of those moves, the one with the least loss for each rank that they lead to. Any ranking of
  /// moves has its best among these.
  static std::vector<Move> contenders(const std::vector<Move>& moves);
  /// The move that the criterion likes best.
  std::optional<Move> best(const std::vector<Move>& moves) const;
  /// Passes on the model after each of `moves` that fits well enough to enter `board`.
  void for_promising(const std::vector<Move>& moves, const Leaderboard& board,
                     const std::function<void(const Candidate&)>& take) const;

  void make(const Move& move);
  /// Drops and adds terms until it has just these, unless the job stops.
  void go_to(const Subset& terms);
  /// Adds every term that adds to the rank, whatever the size limit. Returns false if the model
  /// saturates first, or the job stops.
  bool fill();

 private:
  bool has(int term) const { return present_[term] != 0; }
  bool is_supported(int term) const {
    return search_.constraints.supports(term, [&](int parent) { return has(parent); });
  }
  bool can_reach(Fit fit, int rows) const { return fit.df > model_.fit.df && fit.df < rows; }
  void add_parent_of(int term);
  void refine(std::vector<Move>& moves);

  const Search& search_;
  Job& job_;
  std::unique_ptr<SubsetState> state_;
  Candidate model_;
  std::vector<char> present_;
  std::vector<Move> additions_;
  std::vector<Move> removals_;
};

}  // namespace varsieve
