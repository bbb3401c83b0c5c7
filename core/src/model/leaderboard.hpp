#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/constants.hpp"
#include "model/criterion.hpp"

namespace varsieve {

/// The best models that a search has met: so many overall and, if asked, one of each size.
class Leaderboard {
 public:
  Leaderboard(const Criterion& criterion, int top, bool all_sizes, int max_size);

  /// The loss that a model of this size has to beat, or tie and precede, to enter.
  double limit(int terms, int df) const;
  /// Whether `model` ranks high enough to enter, be it listed already or not.
  bool would_enter(const Candidate& model) const;
  bool lists(const Subset& terms) const;

  /// From now on, only models that score below this enter.
  void set_bar(double score) {
    bar_ = score;
    ++version_;
  }
  /// Returns whether the model entered.
  bool offer(const Candidate& model);

  /// Changes whenever a limit may have.
  std::size_t version() const { return version_; }
  bool keeps_all_sizes() const { return !by_size_.empty(); }
  /// Best first.
  const std::vector<Candidate>& top() const { return top_; }
  const std::vector<std::optional<Candidate>>& by_size() const { return by_size_; }

 private:
  bool enters_top(const Candidate& model) const;
  bool enters_by_size(const Candidate& model) const;
  double score(const Candidate& model) const { return criterion_->score(model.fit, model.size()); }

  const Criterion* criterion_;
  std::size_t capacity_;
  double bar_ = infinity;
  std::vector<Candidate> top_;
  std::vector<std::uint64_t> hashes_;  // Of `top_`, which may be long.
  std::vector<std::optional<Candidate>> by_size_;
  std::size_t version_ = 0;
};

}  // namespace varsieve
