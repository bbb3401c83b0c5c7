#include "methods/stochastic/landscape.hpp"

#include <algorithm>
#include <cmath>

#include "base/constants.hpp"

namespace varsieve {

bool is_below(double a, double b) {
  return std::isinf(b) ? a < b : a < b - 1e-10 * std::abs(b);
}

std::vector<int> Landscape::completed(std::span<const int> move) const {
  std::vector<int> flips(move.begin(), move.end());
  const Constraints& rules = *constraints_;
  const auto is_flipped = [&](int term) {
    return std::find(flips.begin(), flips.end(), term) != flips.end();
  };
  const auto will_have = [&](int term) { return has(term) != is_flipped(term); };
  for (const int term : move) {
    for (const int parent : rules.parents[term]) {
      if (!has(term) && !will_have(parent) && !is_flipped(parent) &&
          !rules.supports(term, will_have))
        flips.push_back(parent);
    }
  }
  if (std::none_of(move.begin(), move.end(), [&](int term) { return has(term); })) return flips;
  for (const int term : position_.terms) {
    if (!rules.parents[term].empty() && will_have(term) && !rules.supports(term, will_have))
      flips.push_back(term);
  }
  return flips;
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
    if (!rules.is_hereditary(model_after(move))) return infinity;
    move = whole = completed(move);
  }
  const int size = size_after(move);
  const bool drops_kept =
      std::any_of(move.begin(), move.end(), [&](int term) { return holds(rules.kept, term); });
  if (drops_kept || size < rules.min_size || size > rules.max_size) return infinity;
  ++scored_;
  return evaluate(move, size);
}

double Landscape::score_of(const Subset& terms) {
  std::vector<int> flips;
  std::set_symmetric_difference(terms.begin(), terms.end(), position_.terms.begin(),
                                position_.terms.end(), std::back_inserter(flips));
  ++scored_;
  return constraints_->allows(terms) ? evaluate(flips, static_cast<int>(terms.size())) : infinity;
}

bool Landscape::is_partner(int term, std::span<const int> move, const Partners& partners) const {
  return !(has(term) && (partners.only_absent || holds(constraints_->kept, term))) &&
         std::find(move.begin(), move.end(), term) == move.end();
}

void Landscape::scan(std::span<const int> move, const Partners& partners, const double& ceiling,
                     const Visitor& visit) {
  const Constraints& rules = *constraints_;
  if (std::any_of(move.begin(), move.end(), [&](int term) { return holds(rules.kept, term); }))
    return;
  if (rules.heredity == Heredity::none &&
      scan_quickly(move, size_after(move), partners, ceiling, visit)) {
    scored_ += static_cast<double>(terms() - partners.first -
                                   (partners.only_absent ? std::ssize(position_.terms) : 0));
    return;
  }
  std::vector<int> whole(move.begin(), move.end());
  whole.push_back(0);
  for (int term = partners.first; term < terms(); ++term) {
    if (!is_partner(term, move, partners)) continue;
    whole.back() = term;
    const double score = score_after(whole);
    if (score < ceiling) visit(term, score);
  }
}

void Landscape::start_at(const Subset& terms) {
  for (const int term : position_.terms) present_[term] = 0;
  position_.terms = reset(terms);
  for (const int term : position_.terms) present_[term] = 1;
  position_.score = score_of(position_.terms);
}

void Landscape::make(std::span<const int> move) {
  const std::vector<int> flips = completed(move);
  position_ = {evaluate(flips, size_after(flips)), model_after(move)};
  flip(flips);
  for (const int term : flips) present_[term] = static_cast<char>(!has(term));
}

double Hall::ceiling() const {
  return models_.size() < capacity_ ? infinity : models_.rbegin()->score;
}

void Hall::offer(const Scored& model) {
  if (!(model.score < ceiling()) || !listed_.insert(model.terms).second) return;
  models_.insert(model);
  if (models_.size() <= capacity_) return;
  listed_.erase(models_.rbegin()->terms);
  models_.erase(std::prev(models_.end()));
}

}  // namespace varsieve
