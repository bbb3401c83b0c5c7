#include "linear/sweep_state.hpp"

#include <algorithm>
#include <array>

#include "base/constants.hpp"
#include "base/sequence.hpp"

namespace varsieve {
namespace {

/// A column with less than this left of its sum of squares cannot be swept in with any accuracy.
constexpr double least_sweep_pivot = 1e-9;
/// Rounding builds up in sweeps, so after this many the matrix is made afresh.
constexpr int toggles_between_resets = 1000;

/// Replaces each column's product with the response by the RSS if it were flipped. The response
/// comes after the `count` columns. A column in the model has a diagonal of -1 or less.
VARSIEVE_KERNEL void find_losses(double* products, const double* diagonal, int count,
                                 double least) {
  const double rss = diagonal[count];
  const simd::Lanes zero = {};
  for (int j = 0; j < count; j += simd::width) {
    const simd::Lanes pivots = *simd::at(diagonal + j);
    const simd::Lanes losses = rss - *simd::at(products + j) * *simd::at(products + j) / pivots;
    const simd::Lanes floored = losses > least ? losses : zero + least;
    *simd::at(products + j) =
        ((pivots > least_sweep_pivot) | (pivots < -0.5)) ? floored : zero + infinity;
  }
}

}  // namespace

SweepState::SweepState(const Basis& basis, const Matrix* gram, GramCache* cache)
    : basis_(basis),
      gram_(gram),
      cache_(cache),
      response_(basis.columns()),
      has_plain_terms_(basis.starts == sequence(response_ + 1)) {
  reset({});
  least_rss_ = std::max(basis.exact_rss, 1e-12 * diagonal_[response_]);
}

void SweepState::reset(const Subset& terms) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `terms` may be `terms_` itself.
  const Subset wanted = terms;
  const int size = response_ + 1;
  diagonal_.assign(size, 1.0);
  diagonal_[response_] = dot(basis_.response(), basis_.response(), basis_.matrix.rows());
  if (gram_ != nullptr) {
    kept_ = *gram_;
    slots_ = kept_columns_ = sequence(size);
  } else {
    kept_.reshape(size, 1);
    std::copy_n(cache_->column(response_, {}), response_, kept_.col(0));
    kept_(response_, 0) = diagonal_[response_];
    plain_ = kept_;
    kept_columns_ = {response_};
    slots_.assign(size, -1);
    slots_[response_] = 0;
  }
  swept_.assign(size, 0);
  terms_.clear();
  present_.assign(basis_.terms(), 0);
  rank_ = 0;
  toggles_ = -response_;
  flip(wanted);
  toggles_ = 0;
}

void SweepState::list_columns(std::span<const int> flips) {
  columns_.clear();
  for (const bool leaving : {true, false}) {
    for (const int term : flips) {
      if ((present_[term] != 0) != leaving) continue;
      for (int j = basis_.starts[term]; j < basis_.starts[term + 1]; ++j) {
        if ((swept_[j] != 0) == leaving) columns_.push_back(j);
      }
    }
  }
}

double SweepState::entry(int a, int b) const {
  if (a == b) return diagonal_[a];
  if (slots_[a] >= 0) return kept_(b, slots_[a]);
  if (slots_[b] >= 0) return kept_(a, slots_[b]);
  double value = dot(basis_.matrix.col(a), basis_.matrix.col(b), basis_.matrix.rows());
  for (int slot = 1; slot < kept_.cols(); ++slot) value -= kept_(a, slot) * plain_(b, slot);
  return value;
}

Fit SweepState::after(std::span<const int> flips) {
  list_columns(flips);
  const int size = static_cast<int>(columns_.size());
  columns_.push_back(response_);
  scratch_.reshape(size + 1, size + 1);
  for (int j = 0; j <= size; ++j) {
    for (int i = j; i <= size; ++i) scratch_(i, j) = entry(columns_[i], columns_[j]);
  }
  work_ +=
      40 + size * size * (size / 6.0 + (gram_ != nullptr ? 2 : rank_ + basis_.matrix.rows() / 8.0));
  int rank = rank_;
  int skipped = 0;
  for (int j = 0; j < size; ++j) {
    const bool leaves = swept_[columns_[j]] != 0;
    const double pivot = scratch_(j, j);
    if (!leaves && pivot <= least_sweep_pivot) {
      // A term's columns lie together, so it adds nothing if a run as long as it was skipped.
      const auto end = std::upper_bound(basis_.starts.begin(), basis_.starts.end(), columns_[j]);
      skipped = columns_[j] == end[-1] ? 1 : skipped + 1;
      if (skipped == *end - end[-1]) return {infinity, rank + 1};
      continue;
    }
    skipped = 0;
    rank += leaves ? -1 : 1;
    for (int l = j + 1; l <= size; ++l) {
      const double share = scratch_(l, j) / pivot;
      for (int i = l; i <= size; ++i) scratch_(i, l) -= share * scratch_(i, j);
    }
  }
  return fit_of(scratch_(size, size), rank);
}

std::optional<int> SweepState::look_ahead(std::span<const int> flips) {
  list_columns(flips);
  const int size = response_ + 1;
  ahead_.reshape(size, static_cast<int>(columns_.size()) + 2);
  std::copy_n(diagonal_.data(), size, ahead_.col(0));
  std::copy_n(cross(), size, ahead_.col(1));
  int rank = rank_;
  for (int k = 0; k < std::ssize(columns_); ++k) {
    const int j = columns_[k];
    double* column = ahead_.col(k + 2);
    get_column(j, column);
    for (int l = 0; l < k; ++l) {
      add_scaled(column, -ahead_(j, l + 2) / ahead_(columns_[l], l + 2), ahead_.col(l + 2), size);
    }
    if (swept_[j] == 0 && column[j] <= least_sweep_pivot) return {};
    rank += swept_[j] != 0 ? -1 : 1;
    add_scaled(ahead_.col(1), -column[response_] / column[j], column, size);
    add_squares(ahead_.col(0), -1 / column[j], column, size);
  }
  return rank;
}

void SweepState::after_each(std::span<const int> flips, std::span<Fit> out) {
  const std::optional<int> rank = look_ahead(flips);
  work_ += 100 + response_ * (2.5 + static_cast<double>(flips.size()) / 2);
  double* losses = ahead_.col(1);
  if (rank) find_losses(losses, ahead_.col(0), response_, least_rss_);
  const int* starts = basis_.starts.data();
  const char* swept = swept_.data();
  const int terms = static_cast<int>(out.size());
  if (rank && has_plain_terms_) {
    const int df = *rank + 2;
    for (int j = 0; j < terms; ++j) out[j] = {losses[j], df};
    for (const int j : terms_) out[j].df = df - 2 * swept[j];
    return;
  }
  for (int term = 0; term < terms; ++term) {
    const int j = starts[term];
    if (rank && starts[term + 1] == j + 1) {
      out[term] = {losses[j], *rank + 2 - 2 * swept[j]};
    } else if (std::find(flips.begin(), flips.end(), term) == flips.end()) {
      std::vector<int> with(flips.begin(), flips.end());
      with.push_back(term);
      out[term] = after(with);
    }
  }
}

void SweepState::get_column(int column, double* out) {
  const int size = response_ + 1;
  if (slots_[column] >= 0) {
    std::copy_n(kept_.col(slots_[column]), size, out);
    return;
  }
  const double* products = cache_->column(column, {{cross(), cross() + response_}, diagonal_});
  std::copy_n(products, response_, out);
  for (int slot = 1; slot < kept_.cols(); ++slot)
    add_scaled(out, -products[kept_columns_[slot]], kept_.col(slot), size);
  for (int slot = 0; slot < kept_.cols(); ++slot) out[kept_columns_[slot]] = kept_(column, slot);
  out[column] = diagonal_[column];
  work_ += static_cast<double>(size) * kept_.cols() / 3;
}

void SweepState::toggle(int column) {
  const int size = response_ + 1;
  const bool leaves = swept_[column] != 0;
  scratch_.reshape(size, 1);
  double* values = scratch_.col(0);
  get_column(column, values);
  if (slots_[column] < 0) {
    slots_[column] = kept_.cols();
    kept_columns_.push_back(column);
    kept_.append_column();
    std::copy_n(cache_->column(column, {}), response_, plain_.append_column());
  }
  const double reciprocal = 1 / diagonal_[column];
  const double edge = leaves ? -reciprocal : reciprocal;
  if (gram_ != nullptr) add_outer(kept_.columns(), kept_.columns(), -reciprocal, values);
  for (int slot = 0; slot < kept_.cols(); ++slot) {
    const double own = values[kept_columns_[slot]];
    if (gram_ == nullptr) add_scaled(kept_.col(slot), -own * reciprocal, values, size);
    kept_(column, slot) = own * edge;
  }
  add_squares(diagonal_.data(), -reciprocal, values, size);
  standardize(kept_.col(slots_[column]), values, size, 0, 0, edge);
  diagonal_[column] = kept_(column, slots_[column]) = -reciprocal;
  swept_[column] = static_cast<char>(!leaves);
  rank_ += leaves ? -1 : 1;
  ++toggles_;
  work_ += 100 + (size / 4.0 + 5) * kept_.cols() + size;
  if (!leaves || gram_ != nullptr) return;
  const int slot = std::exchange(slots_[column], -1);
  const int last = kept_.cols() - 1;
  for (Matrix* matrix : {&kept_, &plain_}) {
    if (slot != last) std::copy_n(matrix->col(last), size, matrix->col(slot));
    matrix->shrink(size, last);
  }
  if (slot != last) slots_[kept_columns_[slot] = kept_columns_[last]] = slot;
  kept_columns_.pop_back();
}

void SweepState::flip(std::span<const int> flips) {
  list_columns(flips);
  for (const int column : columns_) {
    if (swept_[column] != 0 || diagonal_[column] > least_sweep_pivot) toggle(column);
  }
  int columns = 0;
  for (const int term : flips) {
    terms_ = toggled(std::move(terms_), term);
    present_[term] = static_cast<char>(present_[term] == 0);
  }
  for (const int term : terms_) columns += basis_.width(term);
  // A column that was passed over as dependent may be needed now that others have left.
  const bool may_be_stale = columns > rank_ && toggles_ > 0;
  if (may_be_stale || toggles_ > toggles_between_resets) reset(terms_);
}

}  // namespace varsieve
