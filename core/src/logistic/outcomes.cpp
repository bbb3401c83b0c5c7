#include "logistic/outcomes.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace varsieve {
namespace {

using simd::at;
using simd::Lanes;

/// Keeps every Hessian positive definite, however far a separated row has gone.
constexpr double least_variance = 1e-18;
/// Rows that hold less than this share of the deviance between them count as fitted exactly.
constexpr double negligible_share = 1e-11;

template <std::size_t count>
constexpr std::array<double, count> series(auto coefficient) {
  std::array<double, count> terms{};
  for (std::size_t k = 0; k < count; ++k) terms[k] = coefficient(k, k > 0 ? terms[k - 1] : 1);
  return terms;
}

/// By Horner's rule on the even and the odd powers apart, which halves the chain of dependence.
template <std::size_t count>
[[gnu::always_inline]] inline void sum_series(Lanes& out, const std::array<double, count>& terms,
                                              const Lanes& x) {
  static_assert(count % 2 == 0);
  const Lanes square = x * x;
  Lanes even = Lanes{} + terms[count - 2];
  Lanes odd = Lanes{} + terms[count - 1];
#pragma GCC unroll 8
  for (int k = static_cast<int>(count) - 4; k >= 0; k -= 2) {
    even = even * square + terms[k];
    odd = odd * square + terms[k + 1];
  }
  out = even + odd * x;
}

/// Replaces x >= 0 by exp(-x). The standard library has no vector form that is the same everywhere.
[[gnu::always_inline]] inline void decay(Lanes& x) {
  using Bits __attribute__((vector_size(sizeof(Lanes)))) = std::uint64_t;
  static constexpr auto taylor = series<14>(
      [](std::size_t k, double last) { return k > 0 ? last / static_cast<double>(k) : 1; });
  constexpr double largest = 700;
  // Adding this rounds to a whole number, and leaves that in the low bits with the exponent's bias.
  constexpr double rounder = 0x1.8p52 + 1023;
  // Cody and Waite: log 2 in two parts, so that the first product is exact.
  constexpr double log2_high = 0x1.62e42feep-1;
  constexpr double log2_low = 0x1.a39ef35793c76p-33;
  x = x < largest ? -x : Lanes{} - largest;
  const Lanes shifted = x * std::numbers::log2e + rounder;
  const Lanes whole = shifted - rounder;
  sum_series(x, taylor, x - whole * log2_high - whole * log2_low);
  x *= Lanes(Bits(shifted) << 52U);
}

struct Totals {
  double deviance;
  double wrong_weight;
};

VARSIEVE_KERNEL Totals evaluate_rows(Columns<double> out, const double* weights,
                                     const double* to_margin, int rows) {
  // log(1 + e) is 2 atanh(z), with z = e / (2 + e) at most a third.
  static constexpr auto atanh =
      series<16>([](std::size_t k, double) { return 2 / (2 * static_cast<double>(k) + 1); });
  const Lanes zero = {};
  Lanes loss = {};
  Lanes wrong = {};
  for (int i = 0; i < rows; i += simd::width) {
    const Lanes margin = *at(out[0] + i) * *at(to_margin + i);
    const Lanes shortfall = margin < 0 ? -margin : zero;
    Lanes odds = margin + 2 * shortfall;
    decay(odds);
    const Lanes reciprocal = 1 / ((1 + odds) * (2 + odds));
    const Lanes likelier = (2 + odds) * reciprocal;
    const Lanes z = odds * (1 + odds) * reciprocal;
    const Lanes miss = margin < 0 ? likelier : odds * likelier;
    Lanes logarithm;
    sum_series(logarithm, atanh, z * z);
    loss += *at(weights + i) * (shortfall + z * logarithm);
    wrong += margin > 1e-6 ? zero : *at(weights + i);  // A smaller margin may be rounding error.
    *at(out[1] + i) = *at(weights + i) * *at(to_margin + i) * miss;
    *at(out[2] + i) = odds * likelier * likelier + least_variance;
    *at(out[3] + i) = miss;
  }
  return {2 * simd::sum(loss), simd::sum(wrong)};
}

struct StepSums {
  double change;
  double cubic;
  double excess;
  double outside;
};

/// The step moves each probability p to u = p + p(1 - p) step, and those satisfy the model's score
/// equations. So if all lie in [0, 1] they are feasible for the dual, whose value is the quadratic
/// forecast less the excess of 2 KL(u, p) over its own quadratic. If the variance of u falls short
/// of that of p by a share s, concavity of the variance puts that excess below s/3 + 2s^2/3.
VARSIEVE_KERNEL StepSums sum_step(const Fitted& from, const double* step, const double* to_margin,
                                  int rows) {
  const Lanes zero = {};
  Lanes change = {};
  Lanes cubic = {};
  Lanes excess = {};
  Lanes outside = {};
  for (int i = 0; i < rows; i += simd::width) {
    const Lanes rise = *at(step + i) * *at(to_margin + i);
    const Lanes square = *at(from.variance() + i) * *at(step + i) * *at(step + i);
    const Lanes toward = *at(from.miss() + i) * rise;
    Lanes share = 1 - (1 + toward) * (1 - rise + toward);
    outside += share > 1 ? square : zero;
    share = share > 1 ? zero + 1 : share > 0 ? share : zero;
    change += square - 2 * *at(from.residual() + i) * *at(step + i);
    cubic += square * (rise < 0 ? -rise : rise);
    // A row that was fitted exactly has no curvature to warn that the step brings it far back.
    const Lanes margin = *at(from.predictor() + i) * *at(to_margin + i) + rise;
    cubic += (rise < -8) & (margin < 30) ? zero + 1 : zero;
    excess += square * share * (1 + 2 * share);
  }
  return {simd::sum(change), simd::sum(cubic), simd::sum(excess) / 3, simd::sum(outside)};
}

VARSIEVE_KERNEL double largest_product(const double* x, const double* y, int rows) {
  Lanes largest = {};
  for (int i = 0; i < rows; i += simd::width) {
    const Lanes product = *at(x + i) * *at(y + i);
    largest = product * product > largest ? product * product : largest;
  }
  return std::sqrt(std::max({largest[0], largest[1], largest[2], largest[3]}));
}

}  // namespace

double log_odds_of(double probability) {
  const double inside = std::clamp(probability, epsilon, 1 - epsilon);
  return std::log(inside / (1 - inside));
}

Outcomes::Outcomes(const Design& design, double weight_unit)
    : cells_(design.rows(), 3),
      intercept_length_(std::sqrt(design.total_weight() * weight_unit)),
      null_(design.rows()) {
  const std::vector<double> events = design.read(design.columns());
  const double log_odds = log_odds_of(design.mean(design.columns()));
  for (int i = 0; i < rows(); ++i) {
    const double root = design.root_weight(i) * std::sqrt(weight_unit);
    cells_(i, 0) = root / intercept_length_;
    cells_(i, 1) = root * root;
    cells_(i, 2) = (2 * events[i] - 1) / root;
    null_.predictor()[i] = root * log_odds;
  }
  evaluate(null_);
}

double Outcomes::exact_loss() const {
  return std::ldexp(1.0, std::ilogb(null_.deviance()) - 36);
}

double Outcomes::largest_move(const double* column) const {
  return largest_product(column, cells_.col(2), rows());
}

void Outcomes::evaluate(Fitted& fitted) const {
  const Totals totals = evaluate_rows(fitted.cells_.columns(), weights(), cells_.col(2), rows());
  fitted.deviance_ = totals.deviance;
  fitted.separates_ = totals.wrong_weight == 0;
}

Forecast Outcomes::forecast(const Fitted& from, const double* step) const {
  const StepSums sums = sum_step(from, step, cells_.col(2), rows());
  const double deviance = from.deviance() + sums.change;
  const bool feasible = sums.outside <= negligible_share * from.deviance();
  return {deviance, sums.cubic, feasible ? deviance - sums.excess : -infinity};
}

}  // namespace varsieve
