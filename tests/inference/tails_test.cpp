#include <gtest/gtest.h>

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

#include "inference/pivot.hpp"
#include "support/files.hpp"

namespace varsieve::selective {
namespace {

class FixedPieces final : public Event {
 public:
  explicit FixedPieces(Pieces pieces) : pieces_(std::move(pieces)) {}
  Pieces pieces(const Law& /*law*/) override { return pieces_; }
  bool sees_residual() const override { return false; }

 private:
  Pieces pieces_;
};

double log_tail(const Law& law, const Pieces& pieces) {
  return log_probability(log_odds_above(law, pieces));
}

TEST(Tails, TruncatedNormalsMatchValuesOfHighPrecision) {
  const Value reference =
      testing::load_json(testing::project_path("tests/inference/truncated_normal.json"));
  for (const Value& row : reference["cases"].items()) {
    const double x = row["x"].number();
    SCOPED_TRACE(x);
    Pieces pieces;
    for (const Value& piece : row["pieces"].items())
      pieces.push_back({piece.numbers()[0] - x, piece.numbers()[1] - x});
    const double expected = row["log_survival"].number();
    EXPECT_NEAR(log_tail(Law({x}, {1}, 0), pieces), expected, 1e-11 * std::abs(expected));
    FixedPieces event(pieces);
    const Interval interval =
        judge({.statistic = {x}, .noise = {1}, .level = 0.9, .least_gap = 0}, event).interval;
    const std::vector<double> ends = row["ci90"].numbers();
    EXPECT_NEAR(interval.lower, ends[0], 1e-10 * std::abs(ends[0]));
    EXPECT_NEAR(interval.upper, ends[1], 1e-10 * std::abs(ends[1]));
  }
}

TEST(Tails, WithoutTruncationAreThoseOfTheTAndFAndChiDistributions) {
  for (const double x : {0.01, 0.7, 3.0, 12.0, 30.0}) {
    for (const int df : {1, 2, 5, 40}) {
      if (df > 1) {
        const Law chi({x, df}, {1}, 0);
        EXPECT_NEAR(log_tail(chi, {chi.support()}),
                    std::log(boost::math::gamma_q(df / 2.0, x * x / 2)), 1e-10);
      }
      for (const int residual_df : {1, 2, 3, 9, 200, 100'000}) {
        const Law law({x, df}, {1, residual_df}, 0);
        const double both_sides =
            boost::math::ibetac(df / 2.0, residual_df / 2.0, x * x / (residual_df + x * x));
        EXPECT_NEAR(log_tail(law, {law.support()}), std::log(df == 1 ? both_sides / 2 : both_sides),
                    1e-9)
            << x << " on " << df << " and " << residual_df;
      }
    }
  }
}

TEST(Tails, ATruncatedTStaysAccurateWhereDoublesUnderflow) {
  // With two residual degrees of freedom the statistic is uniform on the circle's diameter.
  const Law uniform({1e4}, {1, 2}, 0);
  EXPECT_NEAR(log_odds_above(uniform, {{-3e-5, 1e-5}}), std::log(1.0 / 3), 1e-10);
  // Far out, the mass above a point is about the density there over the slope of its logarithm.
  const double df = 1e6;
  const Law law({100}, {1, static_cast<int>(df)}, 0);
  const double expected = df / 2 * std::log((df + 1e4 - 2500) / df) + std::log(100.0 / 50);
  EXPECT_NEAR(log_tail(law, {{-50, law.support().upper}}), -expected, 1e-3);
}

}  // namespace
}  // namespace varsieve::selective
