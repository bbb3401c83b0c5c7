#include "logistic/logistic_refit.hpp"

#include <cmath>

#include "logistic/firth.hpp"
#include "logistic/separation.hpp"
#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// A unit column is dependent if others leave it no longer than this, as for least squares.
constexpr double dependent_length = 1e-10;
/// Finding which columns a separation can do without takes a fit for each.
constexpr std::size_t most_columns_to_thin = 100;

/// `part`, which has some of `columns`, with `otherwise` for the rest.
LinearFit spread_over(const std::vector<int>& columns, const LinearFit& part, double otherwise) {
  LinearFit whole{columns, {}, part.intercept};
  std::size_t next = 0;
  for (const int column : columns) {
    const bool has = next < part.columns.size() && part.columns[next] == column;
    whole.values.push_back(has ? part.values[next++] : otherwise);
  }
  return whole;
}

}  // namespace

LogisticRefit::LogisticRefit(const Design& design)
    : design_(design),
      outcomes_(design, design.weight_unit()),
      solver_(outcomes_, dependent_length) {}

void LogisticRefit::solve(std::vector<int> columns, LogisticFit::Goal goal) {
  columns_ = std::move(columns);
  const Columns<double> loaded = solver_.load(static_cast<int>(columns_.size()));
  design_.fill(loaded, columns_, 0, design_.rows());
  lengths_ = normalize(loaded, design_.rows());
  // Separated coefficients depend on the way to them, and should not on what was fitted before.
  const bool afresh = goal == LogisticFit::Goal::coefficients &&
                      !find_separated_rows(outcomes_, solver_.fitted()).empty();
  solver_.solve((afresh ? outcomes_.null() : solver_.fitted()).predictor(), goal);
}

Fit LogisticRefit::quality(const Subset& terms) {
  solve(design_.columns_of(terms), LogisticFit::Goal::deviance);
  return solver_.fit();
}

double LogisticRefit::floor(const Subset& terms) {
  solve(design_.columns_of(terms), LogisticFit::Goal::bound);
  return solver_.least();
}

LinearFit LogisticRefit::restore(std::span<const double> coefficients) const {
  LinearFit fit{columns_, std::vector<double>(columns_.size(), not_a_number),
                coefficients[0] / outcomes_.intercept_length()};
  for (std::size_t j = 1; j < coefficients.size(); ++j) {
    const int source = solver_.sources()[j];
    const int column = columns_[source];
    fit.values[source] = coefficients[j] * design_.factor(column) /
                         (lengths_[source] * std::sqrt(design_.weight_unit()));
    fit.intercept -= fit.values[source] * design_.mean(column);
  }
  return fit;
}

LinearFit LogisticRefit::fit(const Subset& terms) {
  solve(design_.columns_of(terms), LogisticFit::Goal::coefficients);
  // The forecast of the deviance is exact one step before the coefficients are.
  if (!solver_.fitted().separates()) {
    solver_.move_to(solver_.coefficients());
    solver_.solve(solver_.fitted().predictor(), LogisticFit::Goal::coefficients);
  }
  return restore(solver_.coefficients());
}

LinearFit LogisticRefit::fit_by_firth(const Subset& terms) {
  solve(design_.columns_of(terms), LogisticFit::Goal::bound);
  solve_by_firth(outcomes_, solver_);
  return restore(solver_.coefficients());
}

LogisticEstimate LogisticRefit::estimate(const Subset& terms) {
  const LinearFit whole = fit(terms);
  Separation separation = find_separation(outcomes_, solver_);
  if (separation.rows == 0) return {whole, whole};

  // Once rows are separated, other columns may be free to take any value. Those go, last first.
  const double limit = solver_.fit().loss;
  std::vector<int> needed = whole.columns;
  std::vector<int> suspects;
  for (const int j : separation.unbounded) {
    if (j > 0) suspects.push_back(columns_[solver_.sources()[j]]);
  }
  if (suspects.size() > most_columns_to_thin) suspects.clear();
  for (; !suspects.empty(); suspects.pop_back()) {
    solve(toggled(needed, suspects.back()), LogisticFit::Goal::deviance);
    if (solver_.fit().loss <= limit * (1 + tie_tolerance)) needed = columns_;
  }
  solve(needed, LogisticFit::Goal::coefficients);
  separation = find_separation(outcomes_, solver_);
  const LinearFit finite = restore(solver_.coefficients());
  const LinearFit direction = restore(separation.direction);
  LinearFit limits = finite;
  double offsets = std::abs(separation.direction[0]) / outcomes_.intercept_length();
  for (std::size_t j = 0; j < needed.size(); ++j) {
    if (!(std::abs(direction.values[j]) > 0)) continue;
    limits.values[j] = std::copysign(infinity, direction.values[j]);
    offsets += std::abs(direction.values[j] * design_.mean(needed[j]));
  }
  // The intercept's part of the direction is a difference, which is often truly zero.
  if (std::abs(direction.intercept) > 1e-8 * offsets)
    limits.intercept = std::copysign(infinity, direction.intercept);
  return {spread_over(whole.columns, finite, 0), spread_over(whole.columns, limits, not_a_number),
          separation.rows};
}

Matrix LogisticRefit::covariance() {
  solver_.move_to(solver_.coefficients());
  const int rank = solver_.fit().df;
  const int size = static_cast<int>(columns_.size()) + 1;
  const Matrix inverse = inverse_transposed(solver_.factor(), rank);
  Matrix spread(rank, size);
  std::vector<double> row(rank);
  for (int i = 0; i < rank; ++i) {
    for (int j = 0; j < rank; ++j) row[j] = inverse(i, j);
    const LinearFit restored = restore(row);
    spread(i, 0) = restored.intercept;
    for (int j = 1; j < size; ++j)
      spread(i, j) = std::isnan(restored.values[j - 1]) ? 0 : restored.values[j - 1];
  }
  Matrix covariance(size, size);
  add_gram(covariance.columns(), spread.columns(), rank);
  mirror(covariance);
  return covariance;
}

}  // namespace varsieve
