#include "inference/simultaneous.hpp"

#include <cmath>

#include "numeric/distributions.hpp"

namespace varsieve::selective {

Simultaneous::Simultaneous(Noise noise, int rank, double level)
    : noise_(noise), rank_(rank), level_(level) {
  const double f = f_upper_quantile(share_of_level * (1 - level), rank, noise.df);
  radius_ = noise.sigma * std::sqrt(rank * f);
}

bool Simultaneous::narrow(Statistic statistic, Verdict& verdict) const {
  if (verdict.tie) return false;
  const double tail = judge_plainly({{std::abs(statistic.value), rank_}, noise_}).log_p;
  const double log_p = std::min(tail - std::log(share_of_level), 0.0);
  const Verdict before = verdict;
  verdict.log_p = std::min(verdict.log_p, log_p);
  if (statistic.df > 1)
    return std::abs(statistic.value) > radius_ && before.log_p > std::log1p(-level_);
  verdict.p_one_sided = std::min(verdict.p_one_sided, std::exp(log_p));
  verdict.interval = verdict.interval.within(interval(statistic));
  if (verdict.interval.empty()) {  // One of the two has erred, and this one does so far less often.
    verdict.interval = interval(statistic);
    verdict.log_p = log_p;
  }
  return verdict.interval != before.interval;
}

}  // namespace varsieve::selective
