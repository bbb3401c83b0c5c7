#include "model/leaderboard.hpp"

#include <cmath>
#include <string_view>

#include "base/constants.hpp"

namespace varsieve {
namespace {

std::uint64_t hash(const Subset& terms) {
  const auto* bytes = reinterpret_cast<const char*>(terms.data());
  return std::hash<std::string_view>()({bytes, terms.size() * sizeof(int)});
}

}  // namespace

Leaderboard::Leaderboard(const Criterion& criterion, int top, bool all_sizes, int max_size)
    : criterion_(&criterion), capacity_(top), by_size_(all_sizes ? max_size + 1 : 0) {}

double Leaderboard::limit(int terms, int df) const {
  double worst = top_.size() < capacity_ ? infinity : score(top_.back());
  if (keeps_all_sizes())
    worst = std::max(worst, by_size_[terms] ? score(*by_size_[terms]) : infinity);
  return criterion_->loss_at(std::min(worst, bar_), df, terms);
}

bool Leaderboard::enters_top(const Candidate& model) const {
  return top_.size() < capacity_ || criterion_->prefers(model, top_.back());
}

bool Leaderboard::enters_by_size(const Candidate& model) const {
  if (!keeps_all_sizes()) return false;
  const std::optional<Candidate>& holder = by_size_[model.size()];
  return !holder || (holder->terms != model.terms && criterion_->prefers(model, *holder));
}

bool Leaderboard::would_enter(const Candidate& model) const {
  return (enters_top(model) || enters_by_size(model)) && score(model) < bar_;
}

bool Leaderboard::lists(const Subset& terms) const {
  const std::uint64_t wanted = hash(terms);
  for (std::size_t i = 0; i < top_.size(); ++i) {
    if (hashes_[i] == wanted && top_[i].terms == terms) return true;
  }
  return keeps_all_sizes() && by_size_[terms.size()] && by_size_[terms.size()]->terms == terms;
}

bool Leaderboard::offer(const Candidate& model) {
  if (!would_enter(model) || lists(model.terms)) return false;
  ++version_;
  if (enters_by_size(model)) by_size_[model.size()] = model;
  if (!enters_top(model)) return true;
  const auto place = std::partition_point(top_.begin(), top_.end(), [&](const Candidate& listed) {
    return !criterion_->prefers(model, listed);
  });
  hashes_.insert(hashes_.begin() + (place - top_.begin()), hash(model.terms));
  top_.insert(place, model);
  if (top_.size() > capacity_) {
    top_.pop_back();
    hashes_.pop_back();
  }
  return true;
}

}  // namespace varsieve
