#include "methods/penalized/proximal_newton.hpp"

#include <cmath>

#include "methods/penalized/optimality.hpp"

namespace varsieve {
namespace {

/// Where a step takes a millisecond or more, it is not worth several to gain digits that no one
/// reads.
constexpr double cells_for_loose_tolerance = 1 << 18;
constexpr double loose_tolerance = 0.9 * promised_logistic_violation;
/// With a fresh Hessian a level takes about so many steps.
constexpr int steps_needed = 2;
/// A Hessian of so many columns costs as much as a step.
constexpr double columns_per_step = 40;

}  // namespace

double ProximalNewton::tolerance() const {
  const double cells = static_cast<double>(predictors_.rows()) * set_.blocks().columns();
  return cells < cells_for_loose_tolerance ? solver_tolerance : loose_tolerance;
}

void ProximalNewton::begin_level() {
  expected_drift_ = std::exchange(drift_, {});
  steps_at_level_ = 0;
}

void ProximalNewton::solve(PenalizedFit& fit) {
  constexpr int most_steps = 2000;
  predictors_.find_gradient(fit.gradient, std::exchange(known_, set_.size()));
  for (int steps = 0; steps < most_steps && !job_.should_stop(); ++steps) {
    if (worst_violation(set_, fit) <= tolerance()) return;
    if (++steps_at_level_ > steps_needed && ++wasted_steps_ > set_.size() / columns_per_step)
      renew();
    if (!step(fit)) return;
  }
}

void ProximalNewton::renew() {
  predictors_.anchor();
  set_.renew_products();
  solver_ = make_solver_();
  fresh_ = true;
  wasted_steps_ = 0;
  drift_.clear();
  expected_drift_.clear();
}

double ProximalNewton::objective(const PenalizedFit& fit) const {
  double total = predictors_.loss() / 2;
  for_each_block(set_, fit, [&](const Penalty& penalty, int first, int width) {
    total += penalty.value(length_of(&fit.coefficients[first], width));
  });
  return total;
}

PenalizedFit ProximalNewton::propose(const PenalizedFit& fit) {
  // Dividing the gradient and the penalties is the same as scaling the Hessian.
  const double stretch = 1 / predictors_.shrinkage();
  PenalizedFit model{{}, fit.coefficients, fit.gradient, fit.noise * stretch};
  add_scaled(model.gradient.data(), 1, expected_drift_.data(),
             static_cast<int>(expected_drift_.size()));
  scale(model.gradient.data(), stretch, set_.size());
  for_each_block(set_, fit, [&](Penalty penalty, int first, int width) {
    const double ridge = std::exchange(penalty.ridge, 0);
    model.penalties.push_back(
        {.slope = stretch * penalty.derivative(length_of(&fit.coefficients[first], width)),
         .ridge = stretch * ridge});
  });
  set_.aim(model.coefficients, model.gradient);
  solver_->solve(model);
  scale(model.gradient.data(), 1 / stretch, set_.size());
  return model;
}

bool ProximalNewton::step(PenalizedFit& fit) {
  constexpr int most_halvings = 40;
  const double allowed = objective(fit) + 16 * epsilon * predictors_.null_loss();
  const std::vector<double> from = fit.coefficients;
  const PenalizedFit model = propose(fit);
  const std::vector<double> expected = std::exchange(expected_drift_, {});
  fit.coefficients = model.coefficients;
  predictors_.move_to(fit.coefficients);
  int halvings = 0;
  for (; !(objective(fit) <= allowed); ++halvings) {
    const bool gives_up = !fresh_ || halvings == most_halvings;
    for (int j = 0; j < set_.size(); ++j)
      fit.coefficients[j] = gives_up ? from[j] : (fit.coefficients[j] + from[j]) / 2;
    predictors_.move_to(fit.coefficients);
    if (!gives_up) continue;
    if (fresh_) return false;
    if (expected.empty()) renew();
    return true;
  }
  fresh_ = false;
  predictors_.find_gradient(fit.gradient, 0);
  drift_.resize(set_.size());
  for (int j = 0; j < set_.size() && halvings == 0; ++j)
    drift_[j] += fit.gradient[j] - model.gradient[j] + (j < std::ssize(expected) ? expected[j] : 0);
  return true;
}

void ProximalNewton::describe(const WorkingSet& set, const PenalizedFit& fit,
                              PathPoint& point) const {
  point.loss = predictors_.loss();
  point.gap = worst_violation(set, fit);
  point.intercept = predictors_.intercept();
}

}  // namespace varsieve
