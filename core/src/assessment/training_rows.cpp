#include "assessment/training_rows.hpp"

#include <algorithm>

#include "base/sequence.hpp"
#include "data/compress.hpp"

namespace varsieve {

bool TrainingRows::suit_moments(const Design& design, const Options& options) {
  constexpr int fewest_rows = 512;
  // A product is coded from the means of the rows that are fitted, so its column changes.
  const bool has_products = std::ranges::any_of(design.terms(), &Term::is_product);
  return !design.is_binomial() && design.responses() == 1 && !has_products &&
         suits_moments(design) && design.rows() >= std::max(fewest_rows, 4 * design.columns()) &&
         options.criterion != "cv" && !options.prescreen && !(options.permutations > 0) &&
         !options.li_lin;
}

TrainingRows::TrainingRows(const Design& design, const Round& round, bool wants_moments, Job& job)
    : design_(design), round_(round) {
  if (!wants_moments || !round.copies.empty()) return;
  const int groups = std::ranges::max(round.fold_of_row) + 1;
  by_row_ = !FoldMoments::can_hold(design, groups);
  if (by_row_) {
    moments_.emplace(design, std::vector<int>(design.rows()), 1, job);
  } else {
    moments_.emplace(design, round.fold_of_row, groups, job);
  }
}

std::optional<Design> TrainingRows::summarized(int fold, Job& job) const {
  if (!moments_) return {};
  const std::span<const int> held = fold < 0 ? std::span<const int>() : round_.held[fold];
  Moments moments = by_row_ ? moments_->without(held) : moments_->outside(fold);
  if (!moments_->keeps_digits(moments)) return {};
  int observations = design_.observations();
  for (const int row : held) observations -= design_.count(row);
  Design part = design_.summarized(std::move(moments),
                                   design_.rows() - static_cast<int>(held.size()), observations);
  if (!compress_by_gram(part, sequence(part.columns() + 1), job)) return {};
  return part;
}

}  // namespace varsieve
