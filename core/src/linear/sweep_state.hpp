#pragma once

#include <optional>
#include <vector>

#include "linear/gram_cache.hpp"
#include "model/flip_state.hpp"

namespace varsieve {

/// The Gram matrix A of the columns and the response, *swept* on the columns in the model. Flipping
/// any set T of columns then leaves the RSS A_yy - A_yT (A_TT)^-1 A_Ty, which for a few columns
/// takes constant time.
///
/// With few columns all of A is kept. Otherwise only its diagonal is, with the columns of the model
/// and the response; an entry that joins two absent columns is worked out when it is wanted.
class SweepState final : public FlipState {
 public:
  /// `gram` is that of all columns and the response, or null for too many. It must outlive this.
  SweepState(const Basis& basis, const Matrix* gram, GramCache* cache);

  Fit after(std::span<const int> flips) override;
  void after_each(std::span<const int> flips, std::span<Fit> out) override;
  void flip(std::span<const int> flips) override;
  void reset(const Subset& terms) override;
  double work() const override { return work_ + (cache_ != nullptr ? cache_->work() : 0); }

 private:
  const double* cross() const { return kept_.col(slots_[response_]); }
  Fit fit_of(double rss, int rank) const { return {std::max(rss, least_rss_), rank + 1}; }
  /// The columns to sweep for some flips, those that leave first.
  void list_columns(std::span<const int> flips);
  double entry(int a, int b) const;
  /// Writes a column of A. For an absent one of many, that takes its products with all others.
  void get_column(int column, double* out);
  /// Sets the first two columns of `ahead_` to the diagonal and the response's column as they would
  /// be after `flips`, and returns the rank. Returns nothing if a column would be dependent.
  std::optional<int> look_ahead(std::span<const int> flips);
  void toggle(int column);

  const Basis& basis_;
  const Matrix* gram_;
  GramCache* cache_;
  int response_;
  /// Whether every term has one column.
  bool has_plain_terms_;
  double least_rss_ = 0;

  Subset terms_;
  /// By term, and by column.
  std::vector<char> present_;
  std::vector<char> swept_;
  int rank_ = 0;
  int toggles_ = 0;
  std::vector<double> diagonal_;
  /// The columns of A that are kept, which those are, and where each is or -1.
  Matrix kept_;
  std::vector<int> kept_columns_;
  std::vector<int> slots_;
  /// Beside each kept column, when not all are, its products before any sweep.
  Matrix plain_;

  std::vector<int> columns_;
  Matrix scratch_;
  Matrix ahead_;
  double work_ = 0;
};

}  // namespace varsieve
