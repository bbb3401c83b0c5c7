#include "methods/penalized/optimality.hpp"

#include <algorithm>
#include <cmath>

namespace varsieve {

namespace {

double relative_violation(const WorkingSet& set, const PenalizedFit& fit, const Penalty& penalty,
                          int first, int width) {
  const double broken =
      violation(penalty, &fit.coefficients[first], &fit.gradient[first], width) - 2 * fit.noise;
  if (!(broken > 0)) return 0;
  return broken / (penalty.slope > 0 ? penalty.slope : std::sqrt(set.predictors().null_loss()));
}

}  // namespace

void Solver::describe(const WorkingSet& set, const PenalizedFit& fit, PathPoint& point) const {
  point.gap = optimality_gap(set, fit);
}

double worst_violation(const WorkingSet& set, const PenalizedFit& fit) {
  double worst = 0;
  for_each_block(set, fit, [&](const Penalty& penalty, int first, int width) {
    worst = std::max(worst, relative_violation(set, fit, penalty, first, width));
  });
  return worst;
}

double optimality_gap(const WorkingSet& set, const PenalizedFit& fit) {
  if (std::any_of(fit.penalties.begin(), fit.penalties.end(), [](const Penalty& penalty) {
        return penalty.concavity > 0 && penalty.slope > 0;
      }))
    return worst_violation(set, fit);
  // A ridge is the loss of extra rows, so the elastic net is a lasso on those too.
  double loss = set.loss(fit.coefficients, fit.gradient);
  double penalty_sum = 0;
  double alignment = 0;
  double feasible_share = 1;
  double worst_free = 0;
  for_each_block(set, fit, [&](const Penalty& penalty, int first, int width) {
    if (penalty.slope == 0)
      worst_free = std::max(worst_free, relative_violation(set, fit, penalty, first, width));
    if (penalty.slope == 0 || std::isinf(penalty.slope)) return;
    double squares = 0;
    double pull = 0;
    for (int j = first; j < first + width; ++j) {
      const double gradient = fit.gradient[j] - penalty.ridge * fit.coefficients[j];
      squares += fit.coefficients[j] * fit.coefficients[j];
      pull += gradient * gradient;
      alignment += fit.coefficients[j] * gradient;
    }
    loss += penalty.ridge * squares;
    penalty_sum +=
        penalty.slope * (width == 1 ? std::abs(fit.coefficients[first]) : std::sqrt(squares));
    const double bound = penalty.slope + fit.noise;
    if (pull > bound * bound) feasible_share = std::min(feasible_share, bound / std::sqrt(pull));
  });
  const double primal = loss / 2 + penalty_sum;
  const double gap =
      std::pow(1 - feasible_share, 2) * loss / 2 + penalty_sum - feasible_share * alignment;
  return std::max(worst_free, primal > 0 ? gap / primal : 0);
}

}  // namespace varsieve
