#include "methods/penalized/active_set.hpp"

#include <algorithm>
#include <cmath>

namespace varsieve {

void ActiveSet::solve(PenalizedFit& fit) {
  is_member_.resize(set_.size());
  for (int j = 0; j < set_.size(); ++j) {  // The start may be another solver's.
    if (fit.coefficients[j] != 0 && is_member_[j] == 0) add_member(j, true);
  }
  // Each round lowers the objective, so only rounding could use up this many.
  for (int rounds = 100 + 4 * set_.size(); rounds > 0 && !job_.should_stop(); --rounds) {
    // Members move first after a change of level, since that settles most of the rest.
    if (!find_residuals(fit) && !add_violators(fit)) return;
    step(fit);
    set_.find_gradient(fit.coefficients, fit.gradient);
  }
}

bool ActiveSet::add_member(int position, bool even_if_dependent) {
  if (!factor_.add(position, set_.products(position), even_if_dependent)) return false;
  is_member_[position] = 1;
  signs_.emplace_back();
  residuals_.emplace_back();
  return true;
}

bool ActiveSet::find_residuals(const PenalizedFit& fit) {
  bool unsettled = false;
  for (int i = 0; i < factor_.size(); ++i) {
    const int j = factor_.members()[i];
    const double slope = fit.penalties[j].slope;
    signs_[i] = slope == 0 ? 0 : std::copysign(1.0, fit.coefficients[j]);
    residuals_[i] = fit.gradient[j] - signs_[i] * slope;
    unsettled = unsettled || std::abs(residuals_[i]) > solver_tolerance * slope + fit.noise;
  }
  return unsettled;
}

bool ActiveSet::add_violators(const PenalizedFit& fit) {
  std::vector<std::pair<float, int>> violators;  // In single precision, so that equal columns tie.
  for (int j = 0; j < set_.size(); ++j) {
    const double slope = fit.penalties[j].slope;
    const double excess = std::abs(fit.gradient[j]) - slope;
    if (is_member_[j] != 0 || !(excess > solver_tolerance / 100 * slope + fit.noise)) continue;
    violators.emplace_back(static_cast<float>(-excess / fit.noise), set_.columns()[j]);
  }
  if (violators.empty()) return false;
  std::sort(violators.begin(), violators.end());
  const int before = factor_.size();
  std::vector<int> positions;
  positions.reserve(violators.size());
  for (const auto& violator : violators) positions.push_back(set_.position(violator.second));
  // A dependent column must push another out. Made barely independent, it does: the step runs
  // along their dependence until a coefficient reaches zero.
  add_member(positions[0], true);
  factor_.add_each(std::span(positions).subspan(1), set_.gram());
  signs_.resize(factor_.size());
  residuals_.resize(factor_.size());
  for (int i = before; i < factor_.size(); ++i) {
    const int j = factor_.members()[i];
    is_member_[j] = 1;
    const double slope = fit.penalties[j].slope;
    signs_[i] = slope == 0 ? 0 : std::copysign(1.0, fit.gradient[j]);
    residuals_[i] = fit.gradient[j] - signs_[i] * slope;
  }
  return true;
}

/// Moves to the minimum for the present signs, dropping each member that reaches zero on the way.
void ActiveSet::step(PenalizedFit& fit) {
  for (;;) {
    std::vector<double> direction = residuals_;
    factor_.solve(direction);
    double share = 1;
    int blocker = -1;
    for (int i = 0; i < factor_.size(); ++i) {
      const double room = signs_[i] * fit.coefficients[factor_.members()[i]];
      const double approach = -signs_[i] * direction[i];
      if (approach > 0 && room <= share * approach) {
        share = std::max(room / approach, 0.0);
        blocker = i;
      }
    }
    for (int i = 0; i < factor_.size(); ++i) {
      fit.coefficients[factor_.members()[i]] += share * direction[i];
      residuals_[i] *= 1 - share;
    }
    if (blocker < 0) return;
    const int j = factor_.members()[blocker];
    fit.coefficients[j] = 0;
    is_member_[j] = 0;
    factor_.remove(blocker);
    signs_.erase(signs_.begin() + blocker);
    residuals_.erase(residuals_.begin() + blocker);
  }
}

}  // namespace varsieve
