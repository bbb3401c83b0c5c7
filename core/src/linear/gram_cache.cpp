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

std::vector<int> GramCache::likely_next(int column, Residuals residuals) const {
  constexpr std::size_t guesses = 11;
  constexpr double least_squares = 1e-4;  // Below this a gain may be rounding error.
  std::vector<std::pair<double, int>> likely;
  for (int j = 0; cells(basis_) > cached_cells && j < std::ssize(residuals.cross); ++j) {
    if (j == column || residuals.squares[j] <= least_squares) continue;
    const std::pair entry{-residuals.cross[j] * residuals.cross[j] / residuals.squares[j], j};
    const bool full = likely.size() == guesses;
    if ((full && entry > likely.back()) || columns_.contains(j)) continue;
    if (full) likely.pop_back();
    likely.insert(std::upper_bound(likely.begin(), likely.end(), entry), entry);
  }
  std::vector<int> wanted{column};
  for (const auto& entry : likely) wanted.push_back(entry.second);
  return wanted;
}

const double* GramCache::column(int column, Residuals residuals) {
  if (const auto known = columns_.find(column); known != columns_.end()) return known->second;
  const int rows = basis_.matrix.rows();
  if (std::ssize(columns_) > rows) {  // Never much more memory than the basis takes.
    columns_.clear();
    batches_.clear();
  }
  const std::vector<int> wanted = likely_next(column, residuals);
  const int count = static_cast<int>(wanted.size());
  Matrix vectors(rows, count);
  for (int j = 0; j < count; ++j) std::copy_n(basis_.matrix.col(wanted[j]), rows, vectors.col(j));
  Matrix& products = batches_.emplace_back();
  products.reshape(basis_.columns(), count);
  multiply(products.columns(), vectors.columns());
  work_ += cells(basis_) * (0.4 + 0.06 * count);
  for (int j = 0; j < count; ++j) columns_[wanted[j]] = products.col(j);
  return products.col(0);
}

void GramCache::multiply(Columns<double> out, Columns<const double> vectors) const {
  for (int j = 0; j < vectors.count; ++j) std::fill_n(out[j], basis_.columns(), 0.0);
  add_cross_products(out, basis_.matrix.columns(0, basis_.columns()), vectors, basis_.matrix.rows(),
                     threads_);
}

}  // namespace varsieve
