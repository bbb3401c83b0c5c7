#include "methods/penalized/descent.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

constexpr std::size_t remembered_sweeps = 6;
constexpr int most_sweeps = 100'000;

double length_of(const double* values, int count) {
  return count == 1 ? std::abs(*values) : std::sqrt(dot(values, values, count));
}

}  // namespace

double violation(const Penalty& penalty, const double* coefficients, const double* gradient,
                 int width) {
  const double length = length_of(coefficients, width);
  if (length == 0) return std::max(length_of(gradient, width) - penalty.slope, 0.0);
  const double pull = penalty.derivative(length) / length;
  double squares = 0;
  for (int j = 0; j < width; ++j) squares += std::pow(gradient[j] - pull * coefficients[j], 2);
  return std::sqrt(squares);
}

Descent::Place Descent::place_of(int slot) const {
  const int block = set_.held_blocks()[slot];
  return {set_.position(set_.blocks().first(block)), set_.blocks().width(block)};
}

void Descent::solve(PenalizedFit& fit) {
  past_coefficients_.clear();
  past_gradients_.clear();
  double work = 0;
  for (int sweeps = 0; sweeps < most_sweeps && !job_.should_stop(); ++sweeps) {
    work += sweep(fit);
    if (is_stationary(fit)) break;
    past_coefficients_.push_back(fit.coefficients);
    past_gradients_.push_back(fit.gradient);
    if (past_coefficients_.size() < remembered_sweeps) continue;
    extrapolate(fit);
    const double active = set_.size() - static_cast<double>(std::count(
                                            fit.coefficients.begin(), fit.coefficients.end(), 0.0));
    if (work > active * active * (active / 2 + 20)) {
      take_newton_step(fit);
      work = 0;
    }
    past_coefficients_.assign(1, fit.coefficients);
    past_gradients_.assign(1, fit.gradient);
  }
  set_.find_gradient(fit.coefficients, fit.gradient);
}

double Descent::sweep(PenalizedFit& fit) {
  double work = 0;
  std::vector<double> target;
  for (int slot = 0; slot < std::ssize(fit.penalties); ++slot) {
    const auto [first, width] = place_of(slot);
    target.resize(width);
    for (int j = 0; j < width; ++j)
      target[j] = fit.coefficients[first + j] + fit.gradient[first + j];
    const double length = length_of(target.data(), width);
    const double shrunk = fit.penalties[slot].shrink(length);
    // A column that ties with an active one, as its twin does, must not creep in by rounding.
    const double share = shrunk > fit.noise ? shrunk / length : 0;
    for (int j = 0; j < width; ++j) {
      const double change = share * target[j] - fit.coefficients[first + j];
      if (change == 0) continue;
      fit.coefficients[first + j] = share * target[j];
      add_scaled(fit.gradient.data(), -change, set_.products(first + j), set_.size());
      work += set_.size() + 40;
    }
  }
  return work;
}

bool Descent::is_stationary(const PenalizedFit& fit) const {
  for (int slot = 0; slot < std::ssize(fit.penalties); ++slot) {
    const auto [first, width] = place_of(slot);
    const Penalty& penalty = fit.penalties[slot];
    const double allowed = solver_tolerance * penalty.slope + 2 * fit.noise;
    if (violation(penalty, &fit.coefficients[first], &fit.gradient[first], width) > allowed)
      return false;
  }
  return true;
}

double Descent::objective(const PenalizedFit& fit) const {
  double total = set_.loss(fit.coefficients, fit.gradient) / 2;
  for (int slot = 0; slot < std::ssize(fit.penalties); ++slot) {
    const auto [first, width] = place_of(slot);
    total += fit.penalties[slot].value(length_of(&fit.coefficients[first], width));
  }
  return total;
}

/// The mixture of past iterates whose changes come nearest to cancelling. The gradient is linear in
/// the coefficients, so it is the same mixture of past gradients.
void Descent::extrapolate(PenalizedFit& fit) {
  const int count = static_cast<int>(past_coefficients_.size()) - 1;
  const int size = set_.size();
  Matrix changes(size, count);
  for (int k = 0; k < count; ++k) {
    std::copy_n(past_coefficients_[k + 1].begin(), size, changes.col(k));
    add_scaled(changes.col(k), -1, past_coefficients_[k].data(), size);
  }
  Matrix gram(count, count);
  add_gram(gram.columns(), changes.columns(), size);
  for (int k = 0; k < count; ++k) gram(k, k) *= 1 + 1e-10;  // The changes are nearly parallel.
  if (!cholesky(gram, 0)) return;
  std::vector<double> weights(count, 1.0);
  solve_upper_transposed(gram, weights);
  const double total = dot(weights.data(), weights.data(), count);
  solve_upper(gram, weights);

  PenalizedFit mixed = fit;
  for (int k = 0; k + 1 < count; ++k) {  // As differences from the last, which keeps its zeros.
    for (int j = 0; j < size; ++j) {
      mixed.coefficients[j] +=
          weights[k] / total * (past_coefficients_[k + 1][j] - fit.coefficients[j]);
      mixed.gradient[j] += weights[k] / total * (past_gradients_[k + 1][j] - fit.gradient[j]);
    }
  }
  if (objective(mixed) <= objective(fit) * (1 + 8 * epsilon)) fit = std::move(mixed);
}

void Descent::take_newton_step(PenalizedFit& fit) {
  std::vector<int> slots;
  std::vector<int> positions;
  for (int slot = 0; slot < std::ssize(fit.penalties); ++slot) {
    const auto [first, width] = place_of(slot);
    if (length_of(&fit.coefficients[first], width) == 0) continue;
    slots.push_back(slot);
    for (int j = 0; j < width; ++j) positions.push_back(first + j);
  }
  std::vector<double> direction;
  // Far from a minimum a concave penalty may leave no Newton step. Without its curvature there is
  // one, to the minimum of a function that lies above the objective.
  if (!find_newton_direction(fit, slots, positions, true, direction) &&
      !find_newton_direction(fit, slots, positions, false, direction)) {
    return;
  }
  const double before = objective(fit) * (1 + 8 * epsilon);
  constexpr int most_halvings = 40;
  for (int halvings = 0; halvings < most_halvings; ++halvings) {
    PenalizedFit moved = fit;
    for (std::size_t i = 0; i < positions.size(); ++i)
      moved.coefficients[positions[i]] += std::ldexp(direction[i], -halvings);
    for (const int slot : slots) {  // A block that passes through zero stays there.
      const auto [first, width] = place_of(slot);
      const bool reversed = dot(&moved.coefficients[first], &fit.coefficients[first], width) < 0;
      if (reversed && fit.penalties[slot].slope > 0)
        std::fill_n(&moved.coefficients[first], width, 0.0);
    }
    set_.find_gradient(moved.coefficients, moved.gradient);
    if (objective(moved) > before) continue;
    fit = std::move(moved);
    return;
  }
}

bool Descent::find_newton_direction(const PenalizedFit& fit, std::span<const int> slots,
                                    std::span<const int> positions, bool concave,
                                    std::vector<double>& direction) const {
  const int size = static_cast<int>(positions.size());
  Matrix hessian(size, size);
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i <= j; ++i) hessian(i, j) = set_.products(positions[j])[positions[i]];
    hessian(j, j) += 1e-12;  // For dependent columns.
  }
  direction.clear();
  for (const int slot : slots) {
    const auto [first, width] = place_of(slot);
    const int at = static_cast<int>(direction.size());
    const double* values = &fit.coefficients[first];
    const double length = length_of(values, width);
    const Penalty& penalty = fit.penalties[slot];
    const double pull = penalty.derivative(length) / length;
    const double along = concave ? penalty.curvature(length) : penalty.ridge;
    const double across = width > 1 ? pull : 0;
    for (int j = 0; j < width; ++j) {
      direction.push_back(fit.gradient[first + j] - pull * values[j]);
      hessian(at + j, at + j) += across;
      add_scaled(&hessian(at, at + j), (along - across) * values[j] / length / length, values,
                 j + 1);
    }
  }
  if (!cholesky(hessian, 0)) return false;
  solve_upper_transposed(hessian, direction);
  solve_upper(hessian, direction);
  return true;
}

}  // namespace varsieve
