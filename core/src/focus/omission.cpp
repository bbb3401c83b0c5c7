#include "focus/omission.hpp"

#include <algorithm>
#include <cmath>

namespace varsieve::fic {

void Tableau::leave_out(const Tableau& from, int first, int end) {
  if (&from != this) omission = from.omission;
  const Tableau* source = &from;
  for (int k = end - 1; k >= first; --k, source = this) {
    const double* pivots = source->row(k);
    omission.absorb(pivots, pivots[border + k]);
    for (int i = 0; i < k; ++i) {
      const double factor = pivots[border + i] / pivots[border + k];
      const double* in = source->row(i);
      double* out = row(i);
      for (int j = 0; j <= border + i; ++j) out[j] = in[j] - factor * pivots[j];
    }
  }
}

void Tableau::sweep(int column) {
  double* pivots = row(column);
  const double pivot = pivots[border + column];  // Negative for a column that is out.
  omission.absorb(pivots, pivot);
  if (pivot < 0) omission.columns -= 2;
  for (int i = 0; i < columns; ++i) {
    if (i == column) continue;
    add_scaled(row(i), -pivots[border + i] / pivot, pivots, border + columns);
    row(i)[border + column] = pivots[border + i] / std::abs(pivot);
  }
  scale(pivots, 1 / std::abs(pivot), border + columns);
  pivots[border + column] = -1 / pivot;
}

const Omission& Tableau::after(std::span<const int> swept, Tableau& scratch) const {
  Tableau& part = scratch;
  part.border = border;
  part.columns = static_cast<int>(swept.size());
  part.cells.resize(swept.size() * (border + swept.size()));
  part.omission = omission;
  for (int i = 0; i < part.columns; ++i) {
    const double* whole = row(swept[i]);
    std::copy_n(whole, border, part.row(i));
    for (int j = 0; j <= i; ++j) part.row(i)[border + j] = whole[border + swept[j]];
    if (whole[border + swept[i]] < 0) part.omission.columns -= 2;
  }
  part.leave_out(part, 0, part.columns);
  return part.omission;
}

Scorer::Scorer(const Design& design, const FullModel& full, const Matrix& gradients,
               const Constraints& constraints, bool truncates)
    : constraints_(constraints), truncates_(truncates), starts_{0} {
  for (int term = 0; term < design.response(); ++term) {
    const bool kept = holds(constraints.kept, term);
    if (!kept) optional_.push_back(term);
    starts_.push_back(starts_.back() + (kept ? 0 : design.width(term)));
  }
  // Inner products of these columns are the covariances of the estimates that they stand for.
  const int size = full.spread.rows();
  const int count = gradients.cols();
  Matrix spread(size, count + 1);
  for (int g = 0; g < count; ++g) {
    add_combination(spread.col(g), full.spread.columns(), gradients.col(g), size);
    (g + 1 < count ? full_variance_ : variance_of_mean_) += dot(spread.col(g), spread.col(g), size);
  }
  if (full_variance_ > 0) unit_ = full_variance_;
  const std::vector<int> columns = design.columns_of(optional_);
  for (const int column : columns)
    std::copy_n(full.spread.col(column + 1), size, spread.append_column());
  tableau_ = Tableau(count, starts_.back());
  if (columns.empty()) return;
  add_cross_products({tableau_.row(0), spread.cols(), tableau_.columns}, spread.columns(),
                     spread.columns(count + 1, tableau_.columns), size);
  for (int i = 0; i < tableau_.columns; ++i)
    tableau_.row(i)[count] = full.coefficients[columns[i] + 1];
  most_saved_ = omission_of(constraints.kept).variance_saved;
}

std::vector<int> Scorer::columns_of(std::span<const int> terms) const {
  std::vector<int> columns;
  for (const int term : terms) {
    for (int column = starts_[term]; column < starts_[term + 1]; ++column)
      columns.push_back(column);
  }
  return columns;
}

std::vector<int> Scorer::absent_from(const Subset& model) const {
  std::vector<int> absent;
  std::ranges::set_difference(optional_, model, std::back_inserter(absent));
  return absent;
}

}  // namespace varsieve::fic
