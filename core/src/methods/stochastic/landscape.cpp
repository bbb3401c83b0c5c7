#include "methods/stochastic/landscape.hpp"

#include <algorithm>
#include <cmath>

#include "base/constants.hpp"

namespace varsieve {
namespace {

constexpr double work_to_propose = 80;
constexpr double work_to_complete = 100;
constexpr double work_to_breed = 700;

}  // namespace

bool is_below(double a, double b) {
  return std::isinf(b) ? a < b : a < b - 1e-10 * std::abs(b);
}

bool Landscape::has_after(int term, std::span<const int> flips) const {
  return has(term) != (std::find(flips.begin(), flips.end(), term) != flips.end());
}

bool Landscape::is_supported(int term, std::span<const int> flips) const {
  return constraints_->supports(term, [&](int parent) { return has_after(parent, flips); });
}

bool Landscape::may_orphan(std::span<const int> flips) const {
  return !is_hereditary_ || std::ranges::any_of(flips, [&](int term) {
    return has(term) && constraints_->parents[term].empty();
  });
}

std::vector<int> Landscape::completed(std::span<const int> move) const {
  std::vector<int> flips(move.begin(), move.end());
  for (const int term : move) {
    for (const int parent : constraints_->parents[term]) {
      if (!has(term) && !has(parent) && !has_after(parent, flips) && !is_supported(term, flips))
        flips.push_back(parent);
    }
  }
  if (std::none_of(move.begin(), move.end(), [&](int term) { return has(term); }) ||
      !may_orphan(move))
    return flips;
  for (const int term : position_.terms) {
    if (!is_supported(term, flips) && has_after(term, flips)) flips.push_back(term);
  }
  return flips;
}

bool Landscape::is_legal(std::span<const int> flips) const {
  const auto is_kept = [&](int term) { return holds(constraints_->kept, term); };
  const auto is_orphan = [&](int term) {
    return !is_supported(term, flips) && has_after(term, flips);
  };
  if (std::ranges::any_of(flips, is_kept)) return false;
  return constraints_->heredity == Heredity::none ||
         (std::ranges::none_of(flips, is_orphan) &&
          (!may_orphan(flips) || std::ranges::none_of(position_.terms, is_orphan)));
}

int Landscape::size_after(std::span<const int> flips) const {
  int size = static_cast<int>(position_.terms.size());
  for (const int term : flips) size += has(term) ? -1 : 1;
  return size;
}

Subset Landscape::model_after(std::span<const int> move) const {
  Subset terms = position_.terms;
  for (const int term : completed(move)) terms = toggled(std::move(terms), term);
  return terms;
}

double Landscape::score_after(std::span<const int> move) {
  const Constraints& rules = *constraints_;
  std::vector<int> whole;
  if (rules.heredity != Heredity::none) {
    move = whole = completed(move);
    overhead_ += work_to_complete;
  }
  const int size = size_after(move);
  if (size < rules.min_size || size > rules.max_size || !is_legal(move)) return infinity;
  ++scored_;
  overhead_ += work_to_propose;
  return evaluate(move, size);
}

std::vector<int> Landscape::way_to(const Subset& terms) const {
  std::vector<int> flips;
  flips.reserve(terms.size() + position_.terms.size());
  std::set_symmetric_difference(terms.begin(), terms.end(), position_.terms.begin(),
                                position_.terms.end(), std::back_inserter(flips));
  return flips;
}

double Landscape::score_of(const Subset& terms) {
  ++scored_;
  overhead_ += work_to_breed;
  if (!constraints_->allows(terms)) return infinity;
  return evaluate(way_to(terms), static_cast<int>(terms.size()));
}

bool Landscape::is_partner(int term, std::span<const int> move, const Partners& partners) const {
  return !(has(term) && (partners.only_absent || holds(constraints_->kept, term))) &&
         std::find(move.begin(), move.end(), term) == move.end();
}

bool Landscape::is_plain_partner(int term, std::span<const int> flips,
                                 const Partners& partners) const {
  if (!is_partner(term, flips, partners)) return false;
  if (constraints_->heredity == Heredity::none) return true;
  return !has(term) && (constraints_->parents[term].empty() ? !partners.mains_alter_move
                                                            : is_supported(term, flips));
}

void Landscape::scan(std::span<const int> move, Partners partners, const double& ceiling,
                     const Visitor& visit) {
  const Constraints& rules = *constraints_;
  if (std::any_of(move.begin(), move.end(), [&](int term) { return holds(rules.kept, term); }))
    return;
  const std::vector<int> flips = completed(move);
  partners.mains_alter_move = flips.size() > move.size();
  const bool was_quick =
      is_legal(flips) && scan_quickly(flips, size_after(flips), partners, ceiling, visit);
  const bool is_swap = partners.only_absent && !move.empty();
  if (was_quick) {
    scored_ += static_cast<double>(terms() - partners.first -
                                   (partners.only_absent ? std::ssize(position_.terms) : 0));
    if (rules.heredity == Heredity::none || (is_swap && !partners.mains_alter_move)) return;
  }
  std::vector<int> whole(move.begin(), move.end());
  whole.push_back(0);
  for (int term = partners.first; term < terms(); ++term) {
    // Swaps that bring parents too would be most of the work, and two moves do the same.
    if (is_swap && !rules.parents[term].empty() && (was_quick || !is_supported(term, flips)))
      continue;
    if (!is_partner(term, move, partners) || (was_quick && is_plain_partner(term, flips, partners)))
      continue;
    whole.back() = term;
    const double score = score_after(whole);
    if (score < ceiling) visit(term, score);
  }
}

void Landscape::start_at(const Subset& terms) {
  for (const int term : position_.terms) present_[term] = 0;
  position_.terms = reset(terms);
  for (const int term : position_.terms) present_[term] = 1;
  is_hereditary_ = constraints_->is_hereditary(position_.terms);
  position_.score = score_of(position_.terms);
}

void Landscape::make(std::span<const int> move) {
  const std::vector<int> flips = completed(move);
  position_ = {evaluate(flips, size_after(flips)), model_after(move)};
  is_hereditary_ = is_hereditary_ || constraints_->is_hereditary(position_.terms);
  flip(flips);
  for (const int term : flips) present_[term] = static_cast<char>(!has(term));
}

double Hall::ceiling() const {
  return models_.size() < capacity_ ? infinity : models_.rbegin()->score;
}

void Hall::offer(const Scored& model) {
  const bool enters =
      models_.size() < capacity_ ? model.score < infinity : model < *models_.rbegin();
  if (!enters || !listed_.insert(model.terms).second) return;
  models_.insert(model);
  if (models_.size() <= capacity_) return;
  listed_.erase(models_.rbegin()->terms);
  models_.erase(std::prev(models_.end()));
}

}  // namespace varsieve
