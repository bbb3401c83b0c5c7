#include "inference/contest.hpp"

#include <cmath>

namespace varsieve::selective {

Contest::Contest(const Settings& settings, Noise noise)
    : settings_(settings),
      criterion_(settings.make_criterion()),
      is_additive_(settings.criterion == "cp"),
      variance_slope_(is_additive_ && noise.df > 0 ? 1 / noise.rss() : 0) {}

Criterion Contest::criterion(double residual_change) const {
  Settings moved = settings_;
  moved.inputs.variance *= std::max(1 + variance_slope_ * residual_change, epsilon);
  return moved.make_criterion();
}

double Contest::even_loss(double loss, const Contender& first, const Contender& second) const {
  return criterion_.loss_at(criterion_.score({loss, first.df}, first.size), second.df, second.size);
}

double Contest::ratio(const Contender& first, const Contender& second) const {
  const double loss = settings_.inputs.rows;  // Its misfit is zero, which costs no digits.
  const double even = even_loss(loss, first, second);
  if (!std::isfinite(even)) return 0;
  return is_additive_ ? 1 : even / loss;
}

std::optional<Quadratic> Contest::margin(const Contender& winner, const Contender& loser) const {
  const bool same_size = winner.df == loser.df && winner.size == loser.size;
  const double ratio = same_size ? 1 : this->ratio(winner, loser);
  if (ratio == 0) return {};
  const double shift = is_additive_ && !same_size ? even_loss(0, winner, loser) : 0;
  Quadratic margin{loser.rss.constant - ratio * winner.rss.constant - shift,
                   loser.rss.slope - ratio * winner.rss.slope,
                   loser.rss.curvature - ratio * winner.rss.curvature,
                   1 - ratio - shift * variance_slope_};
  // Models that span the same columns tie for every response, and the same one always wins.
  const double loss = winner.rss.constant;
  const bool always_tied = std::abs(margin.constant) <= tie_tolerance * loss &&
                           std::abs(margin.slope) <= tie_tolerance * std::sqrt(loss) &&
                           std::abs(margin.curvature) <= tie_tolerance;
  if (always_tied) return {};
  // Rounding error in a coefficient that should be zero would give a root far away.
  constexpr double rounding = 1e-13;
  if (std::abs(margin.curvature) < rounding) margin.curvature = 0;
  if (std::abs(margin.slope) < rounding * std::sqrt(loss)) margin.slope = 0;
  return margin;
}

}  // namespace varsieve::selective
