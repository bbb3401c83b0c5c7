#pragma once

#include <span>
#include <vector>

#include "data/design.hpp"

namespace varsieve {

/// What counts as zero, given how many digits the stored values have.
struct Precision {
  /// A unit column is dependent if others leave it no longer than this.
  double tolerance = 0;
  /// An RSS up to this is rounding error: the fit is exact.
  double exact_rss = 0;
};

/// For some columns of a design, the responses last, whose centred lengths are given.
Precision precision_of(const Design& design, std::span<const int> columns,
                       std::span<const double> lengths);

/// A design reduced to what least squares needs: an orthonormal basis of each term, and the
/// response, in as few rows as is worth while.
struct Basis : Precision {
  /// The responses are the last columns. They keep their own units, so that a squared residual is
  /// an RSS.
  Matrix matrix;
  /// Where each term's columns start, and then where the responses do.
  std::vector<int> starts;
  int observations = 0;
  /// Whether `matrix` has fewer rows than the table.
  bool compressed = false;
  /// Whether the columns are known to be independent.
  bool full_rank = false;

  int terms() const { return static_cast<int>(starts.size()) - 1; }
  int columns() const { return starts.back(); }
  int width(int term) const { return starts[term + 1] - starts[term]; }
  Columns<const double> of(int term) const { return matrix.columns(starts[term], width(term)); }
  const double* response() const { return matrix.col(columns()); }

  /// Copies the columns of `terms`, then the response, to `out`.
  void copy_to(Matrix& out, std::span<const int> terms) const;
  /// Keeps only `terms`, which are in increasing order.
  void retain(std::span<const int> terms);
};

/// How much of the design a method looks at closely. A greedy method on many columns is faster
/// without the cost of compressing them all, and a logistic model needs the rows themselves.
enum class Coverage { all_terms, few_terms, rows };

Basis make_basis(const Design& design, Coverage coverage, Job& job);

}  // namespace varsieve
