#include "data/redundancy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// The length of one arbitrary unit vector's projection on each term. Twins agree on it, so only
/// neighbours in its order need comparing.
std::vector<double> fingerprints(const Basis& basis) {
  const int rows = basis.matrix.rows();
  std::minstd_rand random;
  std::vector<double> probe(rows);
  for (double& value : probe) value = static_cast<double>(random()) / std::minstd_rand::max() - 0.5;
  scale(probe.data(), 1 / std::sqrt(dot(probe.data(), probe.data(), rows)), rows);
  std::vector<double> prints(basis.terms());
  for (int term = 0; term < basis.terms(); ++term) {
    for (int j = 0; j < basis.width(term); ++j) {
      prints[term] = std::hypot(prints[term], dot(basis.of(term)[j], probe.data(), rows));
    }
  }
  return prints;
}

bool same_span(const Basis& basis, int a, int b) {
  if (basis.width(a) != basis.width(b)) return false;
  const int rows = basis.matrix.rows();
  std::vector<double> column(simd::padded(rows));
  std::vector<double> coordinates(basis.width(a));
  for (int j = 0; j < basis.width(b); ++j) {
    std::copy_n(basis.of(b)[j], rows, column.begin());
    if (project_out(column.data(), basis.of(a), rows, coordinates.data()) > basis.tolerance) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::vector<int> find_twins(const Basis& basis) {
  std::vector<int> twin(basis.terms());
  std::iota(twin.begin(), twin.end(), 0);
  if (basis.full_rank) return twin;
  const std::vector<double> prints = fingerprints(basis);
  std::vector<int> order = twin;
  std::sort(order.begin(), order.end(), [&](int a, int b) { return prints[a] < prints[b]; });

  std::vector<int> distinct;
  std::vector<int> first = twin;
  for (const int term : order) {
    for (auto other = distinct.rbegin(); other != distinct.rend() && twin[term] == term; ++other) {
      if (prints[term] - prints[*other] > basis.tolerance) break;
      if (same_span(basis, *other, term)) twin[term] = *other;
    }
    if (twin[term] == term) distinct.push_back(term);
    first[twin[term]] = std::min(first[twin[term]], term);
  }
  for (int& other : twin) other = first[other];
  return twin;
}

std::vector<Dependency> find_dependencies(const Basis& basis) {
  // A term is named only if it matters to the combination far more than rounding could.
  const double least_coefficient = 100 * basis.tolerance;
  Matrix work = basis.matrix;
  Triangulation qr(work, basis.tolerance);
  Matrix factor(work.rows(), 0);
  std::vector<int> owners;
  std::vector<Dependency> found;
  for (int term = 0; term < basis.terms(); ++term) {
    std::vector<int> on;
    for (int j = basis.starts[term]; j < basis.starts[term + 1]; ++j) {
      if (qr.take(j)) {
        std::copy_n(work.col(j), qr.rank(), factor.append_column());
        owners.push_back(term);
        continue;
      }
      solve_upper(factor, {work.col(j), owners.size()});
      for (int i = 0; i < qr.rank(); ++i) {
        if (owners[i] != term && std::abs(work(i, j)) > least_coefficient) on.push_back(owners[i]);
      }
    }
    std::sort(on.begin(), on.end());
    on.erase(std::unique(on.begin(), on.end()), on.end());
    if (!on.empty()) found.push_back({term, std::move(on)});
  }
  return found;
}

}  // namespace varsieve
