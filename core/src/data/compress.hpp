#pragma once

#include <functional>
#include <optional>
#include <span>

#include "data/design.hpp"

/// Least squares needs only the inner products of columns. Each function here returns a matrix
/// whose columns have the inner products of some columns of a design.
namespace varsieve {

/// The columns themselves.
Matrix gather(const Design& design, std::span<const int> columns, Job& job);

/// Their triangular factor by Householder QR, or the columns themselves if that is no smaller.
Matrix compress_orthogonally(const Design& design, std::span<const int> columns, Job& job);

/// The upper triangle of their Gram matrix.
Matrix gram_of(const Design& design, std::span<const int> columns, Job& job);

/// The same for each group of rows, in one pass. A last column is added, of the roots of the
/// weights, from which each group's means follow.
std::vector<Matrix> gram_by_group(const Design& design, std::span<const int> columns,
                                  std::span<const int> group_of_row, int groups, Job& job);

/// Their triangular factor by Cholesky, which is several times faster. The last column is the
/// response. Returns nothing if squaring the condition number would cost digits that matter.
std::optional<Matrix> compress_by_gram(const Design& design, std::span<const int> columns,
                                       Job& job);

/// Any columns of about unit size, to be had a block of rows at a time.
struct RowSource {
  int rows;
  int columns;
  /// Writes all of `block`, which starts at row `first`.
  std::function<void(Matrix& block, int first)> fill;
};

/// Their square triangular factor: by Cholesky if that is accurate whichever is the response, and
/// otherwise by Householder QR.
Matrix triangular_factor(const RowSource& source, Job& job);

}  // namespace varsieve
