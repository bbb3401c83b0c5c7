#include "methods/penalized/optimality.hpp"

#include <algorithm>
#include <cmath>

namespace varsieve {

double optimality_gap(const WorkingSet& set, const PenalizedFit& fit) {
  // A ridge is the loss of extra rows, so the elastic net is a lasso on those too.
  double loss = set.loss(fit.coefficients, fit.gradient);
  double penalty_sum = 0;
  double alignment = 0;
  double feasible_share = 1;
  double worst = 0;
  double worst_free = 0;
  bool concave = false;
  for (std::size_t slot = 0; slot < fit.penalties.size(); ++slot) {
    const int block = set.held_blocks()[slot];
    const int first = set.position(set.blocks().first(block));
    const int width = set.blocks().width(block);
    const Penalty& penalty = fit.penalties[slot];
    const double broken = std::max(
        violation(penalty, &fit.coefficients[first], &fit.gradient[first], width) - 2 * fit.noise,
        0.0);
    if (broken > 0 && penalty.slope == 0)
      worst_free = std::max(worst_free, broken / std::sqrt(set.predictors().null_loss()));
    if (penalty.slope == 0 || std::isinf(penalty.slope)) continue;
    concave = concave || penalty.concavity > 0;
    worst = std::max(worst, broken / penalty.slope);
    double squares = 0;
    double pull = 0;
    for (int j = first; j < first + width; ++j) {
      const double gradient = fit.gradient[j] - penalty.ridge * fit.coefficients[j];
      squares += fit.coefficients[j] * fit.coefficients[j];
      pull += gradient * gradient;
      alignment += fit.coefficients[j] * gradient;
    }
    loss += penalty.ridge * squares;
    penalty_sum += penalty.slope * std::sqrt(squares);
    if (pull > 0)
      feasible_share = std::min(feasible_share, (penalty.slope + fit.noise) / std::sqrt(pull));
  }
  const double primal = loss / 2 + penalty_sum;
  const double gap =
      std::pow(1 - feasible_share, 2) * loss / 2 + penalty_sum - feasible_share * alignment;
  return std::max(worst_free, concave ? worst : primal > 0 ? gap / primal : 0);
}

}  // namespace varsieve
