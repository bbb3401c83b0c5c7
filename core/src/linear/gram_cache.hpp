#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "data/basis.hpp"

namespace varsieve {

/// Columns of a basis's Gram matrix, computed on demand. A pass over a large matrix costs about
/// the same for a few columns as for one, so it pays to guess which will be wanted next.
class GramCache {
 public:
  /// For each column, the product of its residual with the response, and with itself.
  struct Residuals {
    std::span<const double> cross = {};
    std::span<const double> squares = {};
  };

  GramCache(const Basis& basis, int threads) : basis_(basis), threads_(threads) {}

  /// The products of one column, or of the response, with every column. They last until the next
  /// call. If a pass is needed, it also serves the columns that would gain most by `residuals`.
  const double* column(int column, Residuals residuals);
  /// Sets `out` to the products of every column of the basis with each of `vectors`.
  void multiply(Columns<double> out, Columns<const double> vectors) const;
  /// The work of all passes so far, in the units of `SubsetTree::work`.
  double work() const { return work_; }

 private:
  std::vector<int> likely_next(int column, Residuals residuals) const;

  const Basis& basis_;
  int threads_;
  std::vector<Matrix> batches_;
  std::unordered_map<int, const double*> columns_;
  double work_ = 0;
};

}  // namespace varsieve
