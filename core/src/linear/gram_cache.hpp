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
  GramCache(const Basis& basis, int threads) : basis_(basis), threads_(threads) {}

  /// How many columns to ask for at once.
  int batch() const;
  /// Null if the column has not been computed.
  const double* find(int column) const;
  void compute(std::span<const int> columns);

  /// Sets `out` to the products of every column of the basis with each of `vectors`.
  void multiply(Columns<double> out, Columns<const double> vectors) const;

 private:
  const Basis& basis_;
  int threads_;
  std::vector<Matrix> batches_;
  std::unordered_map<int, const double*> columns_;
};

}  // namespace varsieve
