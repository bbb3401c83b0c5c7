#include "logistic/separation.hpp"

#include <cmath>
#include <set>

#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// Newton's method ends with the separated rows at a hundredth of this share of the deviance.
constexpr double vanished_share = 1e-10;
/// Of a unit column, or of the coefficients that combine them: what rounding cannot account for.
constexpr double least_part = 1e-9;

}  // namespace

std::vector<int> find_separated_rows(const Outcomes& outcomes, const Fitted& fitted) {
  std::vector<int> rows;
  for (int i = 0; i < outcomes.rows(); ++i) {
    const double loss = outcomes.weights()[i] * fitted.miss()[i];
    if (fitted.separates() ||
        (fitted.miss()[i] < 1e-3 && loss <= vanished_share * fitted.deviance()))
      rows.push_back(i);
  }
  return rows;
}

/// A row may also vanish just because it lies far out. So the direction is the part of the
/// coefficients that the remaining rows cannot see, which is nothing unless they lose rank.
Separation find_separation(const Outcomes& outcomes, const LogisticFit& fit) {
  const std::vector<int> vanished = find_separated_rows(outcomes, fit.fitted());
  const int size = fit.columns().cols();
  Separation separation{.direction = std::vector<double>(size)};
  if (vanished.empty()) return separation;
  Matrix rest = fit.columns();
  for (int j = 0; j < size; ++j) {
    for (const int row : vanished) rest(row, j) = 0;
  }
  Triangulation qr(rest, least_part);
  Matrix triangle(rest.rows(), 0);
  std::vector<int> independent;
  std::set<int> unbounded;
  for (int j = 0; j < size; ++j) {
    if (qr.take(j)) {
      std::copy_n(rest.col(j), qr.rank(), triangle.append_column());
      independent.push_back(j);
      continue;
    }
    solve_upper(triangle, {rest.col(j), independent.size()});
    unbounded.insert(j);
    separation.direction[j] = fit.coefficients()[j];
    for (int i = 0; i < qr.rank(); ++i) {
      if (std::abs(rest(i, j)) <= least_part) continue;
      unbounded.insert(independent[i]);
      separation.direction[independent[i]] -= rest(i, j) * fit.coefficients()[j];
    }
  }
  separation.unbounded.assign(unbounded.begin(), unbounded.end());
  Matrix moved(rest.rows(), 1);
  add_combination(moved.col(0), fit.columns().columns(), separation.direction.data(), rest.rows());
  // It has taken a separated row's log odds most of the way to 25 or so.
  for (const int row : vanished) separation.rows += outcomes.margin(row, moved.col(0)) > 1 ? 1 : 0;
  return separation;
}

}  // namespace varsieve
