#include "linear/gram_cache.hpp"

#include <algorithm>

namespace varsieve {
namespace {

/// About what a core's own cache holds. Up to here, a pass is too quick for guessing to pay.
constexpr double cached_cells = 1 << 16;

double cells(const Basis& basis) {
  return static_cast<double>(basis.matrix.rows()) * basis.columns();
}

}  // namespace

int GramCache::batch() const {
  return cells(basis_) > cached_cells ? 8 : 1;
}

const double* GramCache::find(int column) const {
  const auto found = columns_.find(column);
  return found == columns_.end() ? nullptr : found->second;
}

void GramCache::compute(std::span<const int> columns) {
  const int rows = basis_.matrix.rows();
  const int count = static_cast<int>(columns.size());
  if (std::ssize(columns_) > rows) {  // Never much more memory than the basis takes.
    columns_.clear();
    batches_.clear();
  }
  Matrix vectors(rows, count);
  for (int j = 0; j < count; ++j) std::copy_n(basis_.matrix.col(columns[j]), rows, vectors.col(j));
  Matrix& products = batches_.emplace_back(basis_.columns(), count);
  multiply(products.columns(), vectors.columns());
  for (int j = 0; j < count; ++j) columns_[columns[j]] = products.col(j);
}

void GramCache::multiply(Columns<double> out, Columns<const double> vectors) const {
  for (int j = 0; j < vectors.count; ++j) std::fill_n(out[j], basis_.columns(), 0.0);
  add_cross_products(out, basis_.matrix.columns(0, basis_.columns()), vectors, basis_.matrix.rows(),
                     threads_);
}

}  // namespace varsieve
