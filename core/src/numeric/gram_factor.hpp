#pragma once

#include <span>
#include <vector>

#include "numeric/matrix.hpp"

namespace varsieve {

/// The Cholesky factor of some rows and columns of a Gram matrix of unit columns, kept up to date
/// as *members* come and go, in quadratic time for each.
class GramFactor {
 public:
  /// A column is dependent if the members leave no more of its sum of squares than this, which is a
  /// little above what rounding leaves.
  static constexpr double least_pivot = 1e-11;

  int size() const { return static_cast<int>(members_.size()); }
  const std::vector<int>& members() const { return members_; }

  /// Adds `member`, whose column of the Gram matrix is `products`, unless it is dependent. With
  /// `even_if_dependent` it is added as though it were just barely independent. Returns whether it
  /// was added.
  bool add(int member, const double* products, bool even_if_dependent = false) {
    return add_after({}, member, products, even_if_dependent);
  }
  /// Adds some columns of `gram` in turn, with one pass over a large factor for many of them.
  void add_each(std::span<const int> members, Columns<const double> gram);
  void remove(int position);
  /// Multiplies `b` by the inverse of the members' Gram matrix.
  void solve(std::span<double> b) const;
  /// The same in half the time, if `b` and the members have only grown since `half` was last
  /// passed. Otherwise `half` must be empty.
  void solve(std::span<double> b, std::vector<double>& half) const;

 private:
  /// The leading cells of the factor's new row for each of these, as far as it now gives them.
  Matrix find_heads(std::span<const int> members, Columns<const double> gram) const;
  bool add_after(std::span<const double> head, int member, const double* products,
                 bool even_if_dependent);
  Columns<const double> block_at(int row, int column, int count) const {
    return {lower_.col(column) + row, lower_.columns().stride, count};
  }

  Matrix lower_;
  std::vector<int> members_;
  std::vector<double> row_;
};

}  // namespace varsieve
