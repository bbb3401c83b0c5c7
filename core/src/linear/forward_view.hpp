#pragma once

#include <functional>
#include <vector>

#include "linear/free_terms.hpp"
#include "model/subset_tree.hpp"

namespace varsieve {

/// A node seen from below: the inner products of the free columns and the response, once the fixed
/// columns are projected out. It gives the RSS of every model with one or two terms more.
///
/// Updating inner products loses digits as columns near dependence, or as the fit nears exactness.
/// The view bounds that loss, allows for it in every scan, and asks to be rebuilt from orthogonal
/// residuals before it grows large.
class ForwardView {
 public:
  /// `residuals` holds the free columns, each of unit length, and then the response. Without
  /// `with_gram`, memory stays linear in the columns, but no term can be fixed.
  void build(const Matrix& residuals, bool with_gram);
  /// Becomes `parent`, which may be this view, with the columns of `gap` fixed. Returns false if
  /// the result is too inexact to use.
  bool fix(const ForwardView& parent, Gap gap);
  void drop(Gap gap);

  bool has_gram() const { return has_gram_; }
  const Matrix& gram() const { return gram_; }
  const double* cross() const { return vectors_.col(cross_column); }
  double rss() const { return rss_; }
  double most_rss() const { return rss_ * (1 + allowance()); }
  /// The fall in RSS from adding one column.
  double gain(int column) const { return cross()[column] * cross()[column] / squares()[column]; }

  /// Each scan passes on the models that might beat the sink's limit. `df` is the node's.
  void scan_self(int df, ScanSink& sink) const;
  void scan_singles(const FreeTerms& free, int df, ScanSink& sink) const;
  /// For terms of one column. `gram_column(j)` gives the first j inner products of column j, or
  /// null to give up, in which case the scan returns false.
  bool scan_pairs(const FreeTerms& free, int df, ScanSink& sink,
                  const std::function<const double*(int)>& gram_column);

 private:
  enum : int {
    cross_column,
    squares_column,
    error_column,
    pivot_column,
    pair_column,
    column_count
  };

  const double* squares() const { return vectors_.col(squares_column); }
  /// The relative amount by which to shrink every sum of squares to be safe from rounding.
  double allowance() const;
  double least_rss() const { return rss_ * (1 - allowance()); }
  void eliminate(const Matrix& gram, int column);
  Fit least_fit_with(Gap group, int df) const;

  Matrix vectors_;
  Matrix gram_;
  bool has_gram_ = false;
  double rss_ = 0;
  /// The error of the product of columns i and j is about epsilon times their two error weights.
  /// This is the response's weight; the others are a column of `vectors_`.
  double response_error_ = 0;
  /// The largest ratio of a squared error weight to its sum of squares.
  double growth_ = 1;
};

}  // namespace varsieve
