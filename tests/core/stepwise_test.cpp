#include <cmath>
#include <set>

#include <gmock/gmock.h>

#include "numeric/distributions.hpp"
#include "support/brute_force.hpp"

namespace varsieve::testing {
namespace {

using Mask = BruteForce::Mask;
using ::testing::HasSubstr;

/// Greedy search as textbooks give it, over fits that were all made beforehand.
class Textbook {
 public:
  Textbook(const BruteForce& fits, const std::string& method)
      : fits_(fits),
        adds_(method != "backward"),
        drops_(method != "forward"),
        model_(adds_ ? 0 : (1U << fits.terms()) - 1) {}

  Names by_criterion() {
    const auto gain = [&](Mask next) { return fits_.score(model_) - fits_.score(next); };
    while (take_best(adds_, drops_, gain)) {
    }
    return moves_;
  }

  Names by_tests(double alpha_in, double alpha_out) {
    for (std::set<Mask> seen; seen.insert(model_).second;) {
      if (adds_ && !take_best(true, false, [&](Mask next) {
            return std::log(alpha_in / p_value(model_, next));
          }))
        break;
      while (drops_ &&
             take_best(false, true, [&](Mask next) { return p_value(next, model_) - alpha_out; })) {
      }
    }
    return moves_;
  }

 private:
  double p_value(Mask small, Mask large) const {
    const int added = fits_.df(large) - fits_.df(small);
    const int left = fits_.rows() - fits_.df(large);
    return f_upper_tail((fits_.rss(small) / fits_.rss(large) - 1) * left / added, added, left);
  }

  bool take_best(bool may_add, bool may_drop, const std::function<double(Mask)>& gain) {
    int chosen = -1;
    double most = 0;
    for (int term = 0; term < fits_.terms(); ++term) {
      const Mask next = model_ ^ (1U << term);
      if (!(next > model_ ? may_add : may_drop) || !fits_.is_allowed(next) || gain(next) <= most)
        continue;
      most = gain(next);
      chosen = term;
    }
    if (chosen < 0) return false;
    model_ ^= 1U << chosen;
    moves_.push_back(std::string(1, (model_ >> chosen & 1U) != 0 ? '+' : '-') + fits_.name(chosen));
    return true;
  }

  const BruteForce& fits_;
  bool adds_;
  bool drops_;
  Mask model_;
  Names moves_;
};

/// Correlated columns and factors, or products under heredity.
std::pair<Dataset, Options> greedy_problem(unsigned seed) {
  Simulation simulation(50, seed);
  Options options = random_options(simulation);
  options.method = Names{"forward", "backward", "stepwise"}[seed % 3];
  options.all_sizes = false;
  options.min_size = 0;
  options.max_size.reset();
  options.interactions = seed % 4 == 0;
  options.heredity = seed % 8 == 0 ? "strong" : "weak";
  simulation.add_correlated(options.interactions ? 3 : 8, 0.9);
  const Vector effect = simulation.add_factor("f", 3);
  return {simulation.finish(5, 1, effect), options};
}

TEST(Stepwise, FollowsTheTextbookByCriterion) {
  for_seeds(60, [](unsigned seed) {
    const auto [data, options] = greedy_problem(seed);
    const Selection found = select(data, options);
    EXPECT_EQ(moves_of(found), Textbook(BruteForce(data, options), options.method).by_criterion());
    EXPECT_FALSE(found.proved_best);
    if (!found.steps.empty()) {
      EXPECT_NEAR(found.steps.back().rss, found.rss, 1e-10 * found.rss);
    }
  });
}

TEST(Stepwise, FollowsTheTextbookByTestsEvenWhenLevelsInviteCycling) {
  for_seeds(60, [](unsigned seed) {
    auto [data, options] = greedy_problem(seed);
    const double in = seed % 2 == 0 ? 0.05 : 0.6;
    if (options.method != "backward") options.alpha_in = {in};
    if (options.method != "forward") options.alpha_out = {0.1};
    EXPECT_EQ(moves_of(select(data, options)),
              Textbook(BruteForce(data, options), options.method).by_tests(in, 0.1));
  });
}

TEST(Stepwise, TheCriterionChoosesAmongLevels) {
  Simulation simulation(60, 3);
  simulation.add_correlated(20, 0.5);
  const Dataset data = simulation.finish(4, 2);
  Options options{.method = "forward", .criterion = "aic"};
  std::vector<std::pair<double, double>> outcomes;
  for (const double alpha : {1e-9, 0.1, 0.9}) {
    options.alpha_in = {alpha};
    outcomes.emplace_back(select(data, options).criterion, alpha);
  }
  options.alpha_in = {1e-9, 0.1, 0.9};
  const Selection found = select(data, options);
  const auto [value, alpha] = *std::min_element(outcomes.begin(), outcomes.end());
  EXPECT_NEAR(found.criterion, value, 1e-9);
  EXPECT_EQ(found.tuning.alpha_in, alpha);
  EXPECT_EQ(found.top.size(), 3);
}

TEST(Stepwise, StepsMatchRefitsOnWideAndIllConditionedData) {
  for (const double correlation : {0.5, 1 - 1e-9}) {
    Simulation simulation(120, 5);
    simulation.add_correlated(900, correlation);
    const Selection found =
        select(simulation.finish(8, 1), {.method = "forward", .max_size = 40, .all_sizes = true});
    ASSERT_EQ(found.steps.size(), 40);
    for (const Step& step : found.steps)
      EXPECT_NEAR(step.rss, found.by_size[step.size].rss, 1e-9 * step.rss);
  }
}

TEST(Stepwise, BackwardStaysAccurateAfterDroppingANearTwin) {
  Simulation simulation(60, 2);
  simulation.add_correlated(8, 0.5);
  simulation.add("near", plus(simulation["x2"], simulation.noise(), 1e-8));
  const Dataset data = simulation.finish(3, 1);
  const Options options{.method = "backward", .criterion = "bic"};
  EXPECT_EQ(moves_of(select(data, options)),
            Textbook(BruteForce(data, options), "backward").by_criterion());
}

TEST(Stepwise, HonoursKeptTermsAndSizes) {
  Simulation simulation(80, 1);
  simulation.add_correlated(12, 0.3);
  const Dataset data = simulation.finish(12, 0.5);
  for (const std::string method : {"forward", "backward", "stepwise"}) {
    const Names small = select(data, {.method = method, .keep = {"x5"}, .max_size = 2}).selected;
    EXPECT_THAT(small, ::testing::AllOf(::testing::SizeIs(2), ::testing::Contains("x5")));
    EXPECT_EQ(select(data, {.method = method, .min_size = 11}).selected.size(), 11);
  }
}

TEST(Stepwise, StopsAtTheSmallestExactFit) {
  Simulation simulation(30, 1);
  simulation.add_correlated(8, 0);
  const Dataset data = simulation.finish(0, 0, plus(simulation["x3"], simulation["x6"], -2));
  for (const std::string method : {"forward", "backward", "stepwise"}) {
    EXPECT_EQ(select(data, {.method = method}).selected, (Names{"x3", "x6"})) << method;
  }
  EXPECT_EQ(select(data, {.method = "backward", .alpha_out = {0.1}}).selected, (Names{"x3", "x6"}));
}

TEST(Stepwise, BackwardRefusesWideData) {
  Simulation simulation(10, 1);
  simulation.add_correlated(12, 0);
  EXPECT_THAT(refusal(simulation.finish(2, 1), {.method = "backward"}),
              HasSubstr("10 rows are too few"));
}

TEST(FDistribution, MatchesAClosedForm) {
  // With two numerator degrees of freedom the tail is (1 + 2f / d)^(-d / 2).
  EXPECT_NEAR(f_upper_tail(3.7, 2, 11), std::pow(1 + 2 * 3.7 / 11, -5.5), 1e-15);
}

}  // namespace
}  // namespace varsieve::testing
