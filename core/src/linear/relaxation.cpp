#include "linear/relaxation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/constants.hpp"
#include "numeric/kernels.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// Above this variance inflation factor, an explicit inverse has lost half its digits.
constexpr double largest_inflation = 1e8;

/// D maximises log det(G - D) + boldness * log det(D). A bolder D raises the bound, but makes M a
/// poorer guide to branching. The steps lead up to the last value, so that early columns do not
/// take all the room.
constexpr std::array boldness_steps{0.05, 0.2, 0.6, 1.5, 1.5};

constexpr int columns_centred_together = 64;

/// Sweeps that bring g from zero to near its best.
constexpr int first_sweeps = 12;

/// A ridge lets a singular matrix be inverted far enough to see which columns are at fault. To the
/// bound it is merely a negative D, which is replaced before use.
double ridge(int size) {
  return 64 * epsilon * size;
}

bool factor_with_ridge(Matrix& gram) {
  for (int j = 0; j < gram.cols(); ++j) gram(j, j) += ridge(gram.cols());
  return cholesky(gram, 0);
}

/// Maximises the bound over each g_j in turn, and returns the rise in `base`. Past its edge, g_j
/// costs g_j^2 / D_j.
VARSIEVE_KERNEL double sweep(Columns<const double> inverse, double* dual, double* primal,
                             const double* diagonal, const double* edges) {
  double rise = 0;
  for (int j = 0; j < inverse.count; ++j) {
    const double* column = inverse[j];
    const double curvature = column[j];
    const double damping = curvature * diagonal[j] / (1 + curvature * diagonal[j]);
    const double target = dual[j] + primal[j] * (1 / curvature);
    const double size = std::min(std::abs(target), std::max(edges[j], damping * std::abs(target)));
    const double step = std::copysign(size, target) - dual[j];
    rise += step * (2 * primal[j] - step * curvature);
    dual[j] += step;
    for (int i = 0; i < inverse.count; i += simd::width) {
      *simd::at(primal + i) -= step * *simd::at(column + i);
    }
  }
  return rise;
}

}  // namespace

std::vector<int> tangled_columns(const Matrix& gram) {
  const int size = gram.cols();
  Matrix factor = gram;
  const bool factored = factor_with_ridge(factor);
  const Matrix root = inverse_transposed(factor, factored ? size : 0);
  std::vector<int> tangled;
  for (int j = 0; j < size; ++j) {
    if (!factored || gram(j, j) * dot(root.col(j), root.col(j), size) > largest_inflation) {
      tangled.push_back(j);
    }
  }
  return tangled;
}

bool Relaxation::build(const Matrix& gram, const double* cross, double rss,
                       std::span<const int> unpriced, Job& job) {
  const int size = gram.cols();
  inverse_ = gram;
  if (!factor_with_ridge(inverse_)) return false;
  vectors_.reshape(size, column_count);
  vectors_.fill_zero();
  for (const int j : unpriced) vectors_(j, unpriced_column) = 1;
  double* coefficients = vectors_.col(primal_column);
  std::copy_n(cross, size, coefficients);
  solve_upper_transposed(inverse_, {coefficients, coefficients + size});
  base_ = rss - dot(coefficients, coefficients, size);
  solve_upper(inverse_, {coefficients, coefficients + size});

  const Matrix root = inverse_transposed(inverse_, size);
  inverse_.fill_zero();
  add_gram(inverse_.columns(), root.columns(), size);
  double inflation = 1;
  for (int j = 0; j < size; ++j) inflation = std::max(inflation, inverse_(j, j));
  if (inflation > 2 * largest_inflation) return false;
  slack_ = 4 * epsilon * (size + 16) * inflation * rss;
  price_ = 0;
  swept_ = false;

  std::fill_n(vectors_.col(diagonal_column), size, -ridge(size));
  for (const double boldness : boldness_steps) {
    for (int first = 0; first < size; first += columns_centred_together) {
      if (first > 0 && job.should_stop()) return false;
      centre_diagonal(first, std::min(columns_centred_together, size - first), boldness);
    }
  }
  mirror(inverse_);
  return true;
}

/// M += factor * m m' and primal += step * m, where m is a column of `inverse`.
void Relaxation::update(const Matrix& inverse, int column, double factor, double step) {
  double* pivots = vectors_.col(pivot_column);
  std::copy_n(inverse.col(column), inverse.rows(), pivots);
  add_scaled(vectors_.col(primal_column), step, pivots, simd::padded(inverse.rows()));
  add_outer(inverse_.columns(), inverse.columns(), factor, pivots);
}

/// Each new D_j changes M by a multiple of m m'. Those of `count` columns are gathered and made in
/// one product, in the upper triangle alone.
void Relaxation::centre_diagonal(int first, int count, double boldness) {
  const int size = inverse_.cols();
  Matrix pivots(size, count);
  for (int i = 0; i < size; ++i) {
    for (int k = 0; k < count; ++k)
      pivots(i, k) = inverse_(std::min(i, first + k), std::max(i, first + k));
  }
  std::vector<double> factors(count);
  std::vector<double> weights(count);
  for (int k = 0, j = first; k < count; ++k, ++j) {
    for (int l = 0; l < k; ++l) weights[l] = factors[l] * pivots(j, l);
    add_combination(pivots.col(k), pivots.columns(0, k), weights.data(), size);
    const double curvature = pivots(j, k);
    const double room = diagonal()[j] + 1 / curvature;  // At this value G - D is singular.
    const double value = room * boldness / (1 + boldness);
    const double change = value - diagonal()[j];
    factors[k] = change / (1 - change * curvature);
    base_ -= factors[k] * primal()[j] * primal()[j];
    add_scaled(vectors_.col(primal_column), factors[k] * primal()[j], pivots.col(k), size);
    vectors_(j, diagonal_column) = value;
    vectors_(j, reciprocal_column) = 1 / value;
    vectors_(j, root_column) = std::sqrt(value);
  }
  add_outers(inverse_, pivots, factors.data());
}

void Relaxation::fix(const Relaxation& parent, Gap gap) {
  if (this != &parent) {
    vectors_ = parent.vectors_;
    inverse_.reshape(vectors_.rows(), vectors_.rows());
    base_ = parent.base_;
    slack_ = parent.slack_;
    price_ = parent.price_;
    toll_ = parent.toll_;
    swept_ = parent.swept_;
  }
  for (int j = gap.first; j < gap.first + gap.width; ++j) {  // g_j always costs, from here on.
    const Matrix& inverse = j == gap.first ? parent.inverse_ : inverse_;
    const double pivot = inverse(j, j) + reciprocal()[j];
    const double slope = primal()[j] - dual()[j] * reciprocal()[j];
    base_ += slope * slope / pivot - dual()[j] * dual()[j] * reciprocal()[j];
    update(inverse, j, -1 / pivot, -slope / pivot);
  }
  gap.close_rows(vectors_);
  gap.close(inverse_);
}

void Relaxation::drop(Gap gap) {
  for (int j = gap.first; j < gap.first + gap.width; ++j) {  // g_j never costs, from here on.
    const double pivot = inverse_(j, j);
    base_ += primal()[j] * primal()[j] / pivot;
    update(inverse_, j, -1 / pivot, -primal()[j] / pivot);
  }
  gap.close_rows(vectors_);
  gap.close(inverse_);
}

double Relaxation::tolled_columns(const FreeTerms& free, int slot) const {
  const double* unpriced = vectors_.col(unpriced_column);
  return std::max(free.width(slot) - 1 -
                      std::accumulate(unpriced + free.first(slot), unpriced + free.end(slot), 0.0),
                  0.0);
}

double Relaxation::claim(const FreeTerms& free, int slot) const {
  double sum = 0;
  for (int j = free.first(slot); j < free.end(slot); ++j)
    sum += dual()[j] * dual()[j] * reciprocal()[j];
  return sum;
}

double Relaxation::presence(const FreeTerms& free, int slot) const {
  double sum = 0;
  for (int j = free.first(slot); j < free.end(slot); ++j)
    sum += primal()[j] * primal()[j] * diagonal()[j];
  const double full = charge(free, slot);
  return sum < full ? std::sqrt(sum / full) : 1;
}

/// The bound is highest at the sizes of interest when the relaxed solution holds that many terms.
/// Within the range, the price follows the slope of what the bound has to beat.
void Relaxation::adjust_price(const FreeTerms& free, const Demand& demand) {
  double held = 0;
  for (int slot = 0; slot < free.size(); ++slot) held += presence(free, slot);
  const double step = std::abs(price_) + toll_ / 2;
  const auto price_for = [&](int terms) {
    return price_ + step * std::max(std::sqrt(held / std::max(terms, 1)) - 1, -0.5);
  };
  price_ = std::clamp(demand.slope != 0 ? demand.slope : price_, price_for(demand.most),
                      price_for(demand.fewest));
  // A price below zero pays a large model to take terms that are not worth their toll.
  if (!free.has_groups()) price_ = std::max(price_, least_price());
}

void Relaxation::set_edges(const FreeTerms& free) {
  double* edges = vectors_.col(edge_column);
  standardize(edges, vectors_.col(root_column), free.columns(), 0, 0,
              std::sqrt(std::max(price_, 0.0)));
  // A term of several columns shares its charge among them, in proportion to where each is heading.
  for (int slot = 0; slot < free.size() && free.width(slot) > 1; ++slot) {
    const double held = presence(free, slot);
    double claimed = std::numeric_limits<double>::min();
    for (int j = free.first(slot); j < free.end(slot); ++j) {
      const double curvature = inverse_(j, j);
      edges[j] =
          std::abs(curvature * dual()[j] + primal()[j]) / (curvature + held * reciprocal()[j]);
      claimed += edges[j] * edges[j] * reciprocal()[j];
    }
    scale(edges + free.first(slot),
          std::sqrt(std::max(charge(free, slot), 0.0)) / std::sqrt(claimed), free.width(slot));
  }
}

int Relaxation::tighten(const FreeTerms& free, const Demand& demand) {
  const int sweeps = swept_ ? 1 : first_sweeps;
  if (!std::exchange(swept_, true)) {  // Start from the worth of a column at the margin.
    std::vector<double> worth(free.columns());
    for (int j = 0; j < free.columns(); ++j) worth[j] = primal()[j] * primal()[j] * diagonal()[j];
    const auto margin = worth.end() - std::max((demand.fewest + demand.most) / 2, 1);
    std::nth_element(worth.begin(), margin, worth.end());
    price_ = std::max(*margin, least_price());
  }
  for (int pass = 0; pass < sweeps; ++pass) {
    adjust_price(free, demand);
    set_edges(free);
    base_ += sweep(inverse_.columns(), vectors_.col(dual_column), vectors_.col(primal_column),
                   diagonal(), vectors_.col(edge_column));
  }
  return sweeps;
}

LossBound Relaxation::bound(const FreeTerms& free, double floor) const {
  double excess = 0;
  for (int slot = 0; slot < free.size(); ++slot) {
    excess += std::max(claim(free, slot) - charge(free, slot), 0.0);
  }
  return {floor, base_ - slack_ - excess, price_};
}

void Relaxation::assess(const FreeTerms& free, std::span<Outlook> outlooks) const {
  for (int slot = 0; slot < free.size(); ++slot) {
    const double surplus = claim(free, slot) - charge(free, slot);
    double all_dropped = 0;
    double dropped = 0;
    double fixed = 0;
    for (int j = free.first(slot); j < free.end(slot); ++j) {
      const double curvature = inverse_(j, j);
      const double slope = primal()[j] - dual()[j] * reciprocal()[j];
      const double rise = primal()[j] * primal()[j] / curvature;
      all_dropped += rise;
      // Rises of correlated columns do not add up, so only the largest is certain.
      dropped = std::max(dropped, rise);
      fixed = std::max(fixed, slope * slope / (curvature + reciprocal()[j]));
    }
    Outlook& outlook = outlooks[slot];
    outlook.rise_if_dropped = dropped + std::max(surplus, 0.0);
    outlook.rise_if_fixed = fixed + std::max(-surplus, 0.0);
    outlook.priority += all_dropped + std::max(surplus, 0.0);
  }
}

}  // namespace varsieve
