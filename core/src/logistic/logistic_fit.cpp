#include "logistic/logistic_fit.hpp"

#include <algorithm>
#include <cmath>

#include "base/sequence.hpp"
#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// A bound may be this far out, in the units of a criterion. A step more would cost as much as the
/// few nodes that it saves.
constexpr double bound_accuracy = 0.1;
/// A hundredth of the tolerance for ties.
constexpr double relative_accuracy = 1e-12;
/// With a smaller share of a column's squares left, Cholesky would lose half its digits.
constexpr double least_pivot_share = 1e-8;

}  // namespace

LogisticFit::LogisticFit(const Outcomes& outcomes, double tolerance)
    : outcomes_(outcomes),
      tolerance_(tolerance),
      now_(outcomes.null()),
      next_(outcomes.rows()),
      step_(outcomes.rows(), 1),
      roots_(outcomes.rows(), 1) {}

Columns<double> LogisticFit::load(int count) {
  columns_.reshape(outcomes_.rows(), count + 1);
  std::copy_n(outcomes_.intercept(), outcomes_.rows(), columns_.col(0));
  sources_ = sequence(count + 1, -1);
  known_independent_ = false;
  return columns_.columns(1, count);
}

void LogisticFit::solve(const double* start, Goal goal) {
  const int rows = outcomes_.rows();
  if (start != now_.predictor()) std::copy_n(start, rows, now_.predictor());
  outcomes_.evaluate(now_);
  const double exact = outcomes_.exact_loss();
  // The first step leads from wherever the start is into the span of the columns.
  for (bool inside = false;; inside = true) {
    const bool separated = inside && now_.separates();
    deviance_ = least_ = exact;
    if (separated && (goal != Goal::coefficients || now_.deviance() < exact)) return;
    factor_hessian();
    find_step(!inside);
    const Forecast forecast = outcomes_.forecast(now_, step());
    const bool close = forecast.error <= relative_accuracy * now_.deviance();
    const bool bounded = goal == Goal::bound &&
                         forecast.deviance - forecast.least <= bound_accuracy && forecast.error < 1;
    if (!now_.separates() && (bounded || (close && (inside || goal != Goal::coefficients)))) {
      deviance_ = std::max(forecast.deviance, exact);
      least_ = close ? deviance_ : std::max(forecast.least, exact);
      add_scaled(coefficients_.data(), 1, change_.data(), columns_.cols());
      return;
    }
    if (!inside) {
      try_step(1);
      accept_step(1);
      if (!(now_.deviance() <= outcomes_.null().deviance())) restart();
    } else if (!descend(!separated && std::isinf(forecast.least))) {
      if (!separated) deviance_ = least_ = std::max(now_.deviance(), exact);
      return;
    }
  }
}

void LogisticFit::restart() {
  now_ = outcomes_.null();
  coefficients_.assign(columns_.cols(), 0.0);
  coefficients_[0] = dot(now_.predictor(), outcomes_.intercept(), outcomes_.rows());
}

void LogisticFit::move_to(std::vector<double> coefficients) {
  coefficients_ = std::move(coefficients);
  std::fill_n(now_.predictor(), outcomes_.rows(), 0.0);
  add_combination(now_.predictor(), columns_.columns(), coefficients_.data(), outcomes_.rows());
  outcomes_.evaluate(now_);
  factor_hessian();
}

void LogisticFit::weigh_columns() {
  weighted_.reshape(columns_.rows(), columns_.cols());
  for (int j = 0; j < columns_.cols(); ++j)
    multiply(weighted_.col(j), columns_.col(j), roots_.col(0), columns_.rows());
}

void LogisticFit::factor_hessian() {
  const int rows = columns_.rows();
  const int size = columns_.cols();
  factor_.reshape(size, size);
  factor_.fill_zero();
  for (int first = 0; first < rows; first += RowSet::block) {
    weighted_.reshape(std::min(RowSet::block, rows - first), size);
    Columns<const double> block = columns_.columns();
    block.first += first;
    for (int j = 0; j < size; ++j)
      multiply(weighted_.col(j), block[j], now_.variance() + first, weighted_.rows());
    add_upper_products(factor_.columns(), block, weighted_.columns(), weighted_.rows());
  }
  work_ += rows * (size * (size / 14.0 + 1) + 8) + 10.0 * size * size + 500;
  double largest = 0;
  for (int j = 0; j < size; ++j) largest = std::max(largest, factor_(j, j));
  if (cholesky(factor_, least_pivot_share * largest)) {
    known_independent_ = true;
    return;
  }
  // Columns are nearly dependent, either as they are or on the rows that are not yet separated.
  if (!known_independent_) remove_dependent_columns();
  std::transform(now_.variance(), now_.variance() + rows, roots_.col(0),
                 [](double v) { return std::sqrt(v); });
  weigh_columns();
  factor_ = Matrix(columns_.cols(), columns_.cols());
  absorb_rows(factor_, weighted_);
  for (int j = 0; j < factor_.cols(); ++j) {
    if (factor_(j, j) == 0) factor_(j, j) = 1;
  }
  work_ += rows * size * (size / 3.0 + 2);
}

void LogisticFit::remove_dependent_columns() {
  weighted_ = columns_;
  Triangulation qr(weighted_, tolerance_);
  for (int j = 0; j < weighted_.cols(); ++j) {
    if (!qr.take(j) || qr.rank() == j + 1) continue;
    std::copy_n(columns_.col(j), columns_.rows(), columns_.col(qr.rank() - 1));
    sources_[qr.rank() - 1] = sources_[j];
  }
  columns_.shrink(columns_.rows(), qr.rank());
  sources_.resize(qr.rank());
  known_independent_ = true;
}

void LogisticFit::divide(std::span<double> b) const {
  solve_upper_transposed(factor_, b);
  solve_upper(factor_, b);
}

void LogisticFit::find_step(bool from_outside) {
  const int rows = columns_.rows();
  double* step = step_.col(0);
  std::fill_n(step, rows, 0.0);
  if (from_outside) {
    coefficients_.assign(columns_.cols(), 0.0);
    multiply(step, now_.predictor(), now_.variance(), rows);
  }
  add_scaled(step, 1, now_.residual(), rows);
  change_.assign(columns_.cols(), 0.0);
  add_cross_products({change_.data(), 0, 1}, columns_.columns(), step_.columns(), rows);
  divide(change_);
  standardize(step, now_.predictor(), rows, 0, 0, from_outside ? -1 : 0);
  add_combination(step, columns_.columns(), change_.data(), rows);
}

void LogisticFit::try_step(double share) {
  std::copy_n(now_.predictor(), outcomes_.rows(), next_.predictor());
  add_scaled(next_.predictor(), share, step(), outcomes_.rows());
  outcomes_.evaluate(next_);
}

void LogisticFit::accept_step(double share) {
  std::swap(now_, next_);
  add_scaled(coefficients_.data(), share, change_.data(), columns_.cols());
}

/// Returns false if rounding leaves no way down. Towards separation each step adds only 1 to the
/// margins, so there it strides on for as long as that helps.
bool LogisticFit::descend(bool may_stride) {
  constexpr int most_halvings = 64;
  constexpr int most_strides = 4;
  for (int halvings = 0; halvings < most_halvings; ++halvings) {
    const double share = std::ldexp(1.0, -halvings);
    try_step(share);
    if (!(next_.deviance() < now_.deviance())) continue;
    accept_step(share);
    for (int k = 0; may_stride && halvings == 0 && k < most_strides && !now_.separates(); ++k) {
      try_step(std::ldexp(1.0, k));
      if (!(next_.deviance() < now_.deviance())) break;
      accept_step(std::ldexp(1.0, k));
    }
    return true;
  }
  return false;
}

}  // namespace varsieve
