#include <cmath>
#include <numeric>

#include <gmock/gmock.h>

#include "base/sequence.hpp"
#include "logistic/logistic_problem.hpp"
#include "methods/exact/explorer.hpp"
#include "support/brute_force.hpp"
#include "support/path_checks.hpp"

namespace varsieve::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Options random_logistic_options(Simulation& simulation) {
  const Names criteria{"aic", "aicc", "bic", "ebic", "gic", "maic"};
  Options options = random_options(simulation);
  options.family = "binomial";
  options.criterion = criteria[simulation.integer(0, 5)];
  options.penalty = options.criterion == "gic" ? std::optional(1.5) : std::nullopt;
  return options;
}

Dataset logistic_table(unsigned seed, int rows, int columns, double noise = 2) {
  Simulation simulation(rows, seed);
  simulation.add_correlated(columns, 0.5);
  return binary(simulation.finish(3, noise));
}

Vector positive_weights(Simulation& simulation) {
  Vector weights = simulation.noise();
  for (double& weight : weights) weight = 0.3 + weight * weight;
  return weights;
}

TEST(LogisticSearch, ExactEqualsEnumerationWithAndWithoutSeparation) {
  int tables = 0;
  int separated = 0;
  for_seeds(30, [&](unsigned seed) {
    Simulation simulation(25 + 7 * static_cast<int>(seed % 6), seed);
    simulation.add_correlated(7, seed % 3 * 0.45);
    Options options = random_logistic_options(simulation);
    if (seed % 4 == 1) options.keep = {"x2"};
    if (seed % 4 == 2) simulation.add(options.weights.emplace("w"), positive_weights(simulation));
    const Dataset data = binary(
        simulation.finish(0, seed % 2 == 0 ? 0.3 : 2, plus(simulation["x1"], simulation["x4"])),
        0.5);
    expect_exact(data, options);
    ++tables;
    separated += select(data, options).separating.empty() ? 0 : 1;
  });
  EXPECT_GT(separated, tables / 7);
}

TEST(LogisticSearch, ExactEqualsEnumerationWithFactorsProductsAndPureLevels) {
  for_seeds(16, [](unsigned seed) {
    Simulation simulation(45, seed);
    const bool products = seed % 2 == 0;
    const Vector effect = simulation.add_factor("f", products ? 3 : 6);
    if (!products) simulation.add_factor("g", 4);
    simulation.add_correlated(products ? 2 : 4, 0.3);
    if (!products) simulation.add("sum", plus(simulation["x1"], simulation["x2"]));
    Options options = random_logistic_options(simulation);
    options.interactions = products;
    if (products) options.heredity = Names{"none", "weak", "strong"}[seed % 3];
    const double centre = std::accumulate(effect.begin(), effect.end(), 0.0) / 45;
    expect_exact(
        binary(simulation.finish(0, 1, plus(plus(simulation["x1"], effect), effect)), 2 * centre),
        options);
  });
}

TEST(LogisticSearch, GreedyStepsAreTheBestMovesByDeviance) {
  for_seeds(6, [](unsigned seed) {
    const Dataset data = logistic_table(seed, 60, 7);
    const Options options{
        .method = "forward", .criterion = "aic", .family = "binomial", .all_sizes = true, .top = 1};
    const BruteForce truth(data, options);
    BruteForce::Mask model = 0;
    for (const Step& step : select(data, options).steps) {
      BruteForce::Mask best = model;
      for (int term = 0; term < truth.terms(); ++term) {
        if (truth.rss(model | 1U << term) < truth.rss(best)) best = model | 1U << term;
      }
      EXPECT_THAT(truth.names(best ^ model), ElementsAre(step.term));
      EXPECT_NEAR(step.f, truth.rss(model) - truth.rss(best), 1e-8);
      model = best;
    }
    EXPECT_EQ(model, 127);
  });
}

TEST(LogisticSearch, BackwardStepsOutOfSeparationReportTheTrueDeviance) {
  for_seeds(12, [](unsigned seed) {
    Simulation simulation(36, seed);
    const Vector effect = simulation.add_factor("f", 8);
    simulation.add_correlated(5, 0.3);
    const Dataset data = binary(simulation.finish(0, 1, plus(simulation["x1"], effect, 0.7)));
    const Options options{
        .method = "backward", .criterion = "bic", .family = "binomial", .all_sizes = true};
    const BruteForce truth(data, options);
    BruteForce::Mask model = 63;
    for (const Step& step : select(data, options).steps) {
      model ^= 1U << (step.term == "f" ? 0 : step.term[1] - '0');
      EXPECT_NEAR(step.rss, truth.rss(model), 1e-8);
    }
    EXPECT_EQ(model, 0);
  });
}

TEST(LogisticSearch, BoundsOnRemovalsHoldAndAreCloseOnTallData) {
  for_seeds(12, [](unsigned seed) {
    const bool tall = seed % 3 == 0;
    Simulation simulation(tall ? 3000 : 40, seed);
    const Vector effect = simulation.add_factor("f", 3);
    simulation.add_correlated(5, 0.7);
    Options options{.family = "binomial"};
    if (seed % 2 == 0) simulation.add(options.weights.emplace("w"), positive_weights(simulation));
    const Dataset data = binary(simulation.finish(0, 2, plus(simulation["x1"], effect)));
    Job job({}, 1);
    const Design design(data, options, job);
    const Basis basis = make_basis(design, Coverage::rows, job);
    const LogisticProblem problem(design, basis);
    const auto state = problem.make_state();
    for (int term = 0; term < problem.terms(); ++term) state->add(term);
    for (int term = 0; term < problem.terms(); ++term) {
      const double truth = problem.fit(toggled(sequence(problem.terms()), term)).loss;
      const double least = state->least_without(term).loss;
      EXPECT_LE(least, truth * (1 + 1e-12));
      EXPECT_TRUE(!tall || truth - state->fit().loss > 1 || truth - least < 0.3);
    }
  });
}

TEST(LogisticSearch, BoundsOnAdditionsHoldAndAreCloseOnTallData) {
  for_seeds(12, [](unsigned seed) {
    const bool tall = seed % 3 == 0;
    Simulation simulation(tall ? 3000 : 60 * static_cast<int>(seed % 3), seed);
    simulation.add_factor("f", 3);
    simulation.add_correlated(30, seed % 4 * 0.3);
    Options options{.family = "binomial"};
    if (seed % 2 == 0) simulation.add(options.weights.emplace("w"), positive_weights(simulation));
    Job job({}, 1);
    const Dataset data = binary(simulation.finish(0, 2, simulation["x1"]));
    const Design design(data, options, job);
    const Basis basis = make_basis(design, Coverage::rows, job);
    const LogisticProblem problem(design, basis);
    const auto state = problem.make_state();
    for (const int term : {1, 2, 3}) state->add(term);
    state->drop(3);
    for (int term = 3; term < problem.terms(); ++term) {
      const double truth = problem.fit(Subset{1, 2, term}).loss;
      const double least = state->least_with(term).loss;
      EXPECT_LE(least, truth * (1 + 1e-12));
      EXPECT_TRUE(!tall || truth - least < 1.5);
    }
  });
}

/// As on tall data, the first bound costs more than the quota. A region that came back as it went
/// would be explored for ever.
TEST(LogisticSearch, ARegionGetsFurtherThanItsFirstBound) {
  const Dataset data = logistic_table(1, 400, 80, 6);
  const Options options{.criterion = "aic", .top = 1};
  Job job({}, 1);
  const Design design(data, options, job);
  const Basis basis = make_basis(design, Coverage::rows, job);
  const LogisticProblem problem(design, basis);
  const Criterion criterion("aic", {.rows = 400, .max_df = 399, .deviance = true});
  const Constraints constraints{.max_size = 80, .parents = std::vector<Subset>(80)};
  const Search search{problem, criterion, constraints, options};
  Region region = whole_tree(search);
  region.sizes.least = 2;  // The scans of smaller models were done in an earlier round.
  const Exploration outcome = explore(search, search.empty_board(), region, {1, infinity}, job);
  ASSERT_FALSE(outcome.open.empty());
  for (const Region& rest : outcome.open) EXPECT_NE(rest.free, region.free);
}

TEST(LogisticSearch, TestsAreLikelihoodRatios) {
  const Dataset data = logistic_table(3, 80, 6);
  const double first = select(data, {.method = "forward"}).steps.at(0).f;
  const double p_value = std::erfc(std::sqrt(first / 2));
  EXPECT_FALSE(select(data, {.method = "forward", .alpha_in = {1.01 * p_value}}).steps.empty());
  EXPECT_TRUE(select(data, {.method = "forward", .alpha_in = {0.99 * p_value}}).steps.empty());
}

TEST(LogisticSearch, EveryStochasticSearchFindsTheProvedBest) {
  for_seeds(2, [](unsigned seed) {
    const Dataset data = logistic_table(seed, 120, 12);
    const Selection best = select(data, {.criterion = "aic"});
    for (const std::string method : {"local", "anneal", "genetic", "tabu"}) {
      const Selection found = select(data, {.method = method, .criterion = "aic"});
      EXPECT_EQ(found.selected, best.selected) << method;
      EXPECT_FALSE(found.proved_best);
    }
  });
}

TEST(LogisticSearch, TheDefaultSeldomSelectsNoiseThatCouldSeparate) {
  int terms = 0;
  for (unsigned seed = 0; seed < 6; ++seed) {
    Simulation simulation(40, seed);
    simulation.add_correlated(seed % 2 == 0 ? 19 : 120, 0);
    const Selection found = select(binary(simulation.finish(0, 1)));
    EXPECT_TRUE(found.separating.empty());
    terms += static_cast<int>(found.selected.size());
  }
  EXPECT_LE(terms, 6);
}

TEST(LogisticSearch, TheDefaultAddsNoNoiseToFinishASeparation) {
  for_seeds(2, [](unsigned seed) {
    Simulation simulation(300, seed);
    simulation.add_correlated(400, 0);
    Vector signal(300);
    Names effects;
    for (int j = 1; j <= 8; ++j)
      signal = plus(signal, simulation[effects.emplace_back("x" + std::to_string(j))], 1.4);
    const Selection found = select(binary(simulation.finish(0, 1, signal)), {.method = "stepwise"});
    EXPECT_THAT(found.selected, ::testing::IsSupersetOf(effects));
    EXPECT_LE(found.max_size, 11);
    EXPECT_TRUE(found.separating.empty());
  });
}

TEST(LogisticSearch, ThreadsLeaveTheResultAlone) {
  const Dataset data = logistic_table(1, 300, 30, 4);
  for (const std::string method : {"exact", "tabu", "lasso"}) {
    const Selection one = select(data, {.method = method, .threads = 1});
    const Selection three = select(data, {.method = method, .threads = 3});
    EXPECT_EQ(one.selected, three.selected);
    EXPECT_EQ(one.rss, three.rss);
  }
}

/// Level c has no events.
Dataset with_pure_level() {
  return {{Column::text("site", {"a", "a", "a", "a", "b", "b", "b", "b", "c", "c", "c", "c"}),
           Column::numbers("y", {1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0})},
          "y"};
}

TEST(Separation, NamesTheLevelAndKeepsTheOtherEstimates) {
  const Selection found = select(with_pure_level(), {.keep = {"site"}});
  EXPECT_THAT(found.separating, ElementsAre("site=c"));
  EXPECT_THAT(note_of(found.notes, "separation"), HasSubstr("4 of 12 rows"));
  EXPECT_NEAR(found.coefficients[0].value, std::log(1.0 / 3), 1e-9);
  EXPECT_NEAR(found.coefficients[1].value, std::log(9), 1e-9);
  EXPECT_EQ(found.coefficients[2].value, -HUGE_VAL);
  EXPECT_NEAR(found.rss, -4 * (std::log(0.25) + 3 * std::log(0.75)), 1e-10);
  const Vector probabilities =
      predict(Model::from_value(found.model.to_value()), with_pure_level()).values;
  EXPECT_NEAR(probabilities[0], 0.25, 1e-9);
  EXPECT_NEAR(probabilities[11], 0, 1e-9);
}

TEST(Separation, FirthAddsAHalfToEachCountOfASaturatedModel) {
  const Selection found = select(with_pure_level(), {.firth = true, .keep = {"site"}});
  const double baseline = std::log(1.5 / 3.5);
  EXPECT_NEAR(found.coefficients[0].value, baseline, 1e-8);
  EXPECT_NEAR(found.coefficients[1].value, std::log(3.5 / 1.5) - baseline, 1e-8);
  EXPECT_NEAR(found.coefficients[2].value, std::log(0.5 / 4.5) - baseline, 1e-8);
}

TEST(Separation, BlamesOnlyTheColumnsThatItNeeds) {
  const Dataset data = logistic_table(2, 50, 3);
  const Dataset split = binary(with_column(data, "y", cells_of(column_of(data, "x2"))));
  const Selection found = select(split, {.min_size = 3});
  EXPECT_THAT(found.separating, ElementsAre("x2"));
  EXPECT_TRUE(std::isnan(found.coefficients[1].value));
  EXPECT_EQ(predict(found.model, split).classes[0], column_of(split, "y")[0] == 1 ? "1" : "0");
}

TEST(Separation, IsNotSeenInAFarOutlier) {
  const Dataset data = logistic_table(4, 60, 1, 4);
  Vector x = cells_of(column_of(data, "x1"));
  const Options options{.min_size = 1};
  x[0] = column_of(data, "y")[0] == 1 ? 1e3 : -1e3;
  const double slope = select(with_column(data, "x1", x), options).coefficients[1].value;
  x[0] *= 1e3;
  const Selection found = select(with_column(data, "x1", x), options);
  EXPECT_TRUE(found.separating.empty());
  EXPECT_NEAR(found.coefficients[1].value, slope, 1e-6);
}

TEST(LogisticPaths, MeetTheConditionsForAnOptimum) {
  for_seeds(24, [](unsigned seed) {
    Simulation simulation(seed % 3 == 0 ? 40 : 150, seed);
    simulation.add_correlated(seed % 3 == 0 ? 200 : 12, seed % 2 * 0.8);
    Options options{.method = Names{"lasso", "scad", "mcp", "lasso"}[seed % 4], .grid_size = 25};
    if (seed % 8 >= 5) options.l1_ratio = 0.5;
    options.standardize = seed % 7 != 0;
    if (seed % 5 == 0) simulation.add(options.weights.emplace("w"), positive_weights(simulation));
    expect_optimal(
        binary(simulation.finish(0, 2, plus(simulation["x1"], simulation["x5"])), seed % 2),
        options);
  });
}

TEST(LogisticPaths, LargeOnesKeepTheirPromise) {
  expect_optimal(logistic_table(1, 1000, 300), {.grid_size = 12, .grid_ratio = 0.02}, 1e-4);
}

TEST(LogisticPaths, TakeFactorsWholeAndEndAtTheUnpenalisedFit) {
  Simulation simulation(200, 5);
  const Vector effect = simulation.add_factor("f", 4);
  simulation.add_correlated(3, 0.5);
  const Dataset data = binary(simulation.finish(2, 3, effect));
  const CoefficientPath found = path(data, {.lambdas = {0.05, 0}});
  const Selection full = select(data, {.min_size = 4});
  EXPECT_TRUE(found.converged);
  EXPECT_NEAR(found.intercepts[1], full.coefficients[0].value, 1e-5);
  for (int j = 0; j < 6; ++j)
    EXPECT_NEAR(coefficients_at(found, 1)[j], full.coefficients[j + 1].value, 1e-5);
}

TEST(LogisticPaths, SparedRefitsChangeNoRanking) {
  for_seeds(3, [](unsigned seed) {
    const Dataset data = logistic_table(seed, 300, 40);
    const Selection spared = select(data, {.method = "lasso", .top = 2});
    const Selection all = select(data, {.method = "lasso", .top = 1000});
    EXPECT_EQ(spared.top[0].terms, all.top[0].terms);
    EXPECT_EQ(spared.top[1].terms, all.top[1].terms);
  });
}

TEST(LogisticTuning, LeaveOneOutErrorIsTheMeanDevianceOfRefits) {
  const Selection found = select(logistic_table(0, 30, 2), {.criterion = "cv", .resample = "loo"});
  const auto events = static_cast<double>(found.events);
  const double expected =
      -2 * (events * std::log((events - 1) / 29) + (30 - events) * std::log((29 - events) / 29)) /
      30;
  EXPECT_NEAR(found.cv.at(0).error, expected, 1e-10);
}

TEST(LogisticTuning, FoldsAreStratified) {
  // With two events in every fold, each leaves the same share to fit.
  Vector y(50);
  std::fill_n(y.begin(), 10, 1);
  const Dataset data = with_column(logistic_table(0, 50, 3), "y", y);
  for (const std::string method : {"exact", "stepwise", "lasso"}) {
    const Selection found =
        select(data, {.method = method, .criterion = "cv", .max_size = 0, .folds = 5});
    EXPECT_NEAR(found.cv.at(0).error, -2 * (0.2 * std::log(0.2) + 0.8 * std::log(0.8)),
                method == "lasso" ? 0.05 : 1e-12);
  }
  std::fill_n(y.begin(), 9, 0);
  EXPECT_THAT(refusal(with_column(data, "y", y), {.criterion = "cv"}), HasSubstr("Only one row"));
}

Dataset with_outcomes(const std::string& no, const std::string& yes) {
  Dataset data = logistic_table(0, 40, 2);
  Names cells;
  for (const double value : cells_of(data.columns.back())) cells.push_back(value == 1 ? yes : no);
  data.columns.back() = Column::text("y", cells);
  return data;
}

TEST(BinaryResponse, HowEverItIsWrittenGivesOneModel) {
  const Selection plain = select(logistic_table(0, 40, 2), {.min_size = 2});
  for (const auto& [no, yes] : {std::pair("no", "yes"),
                                {"FALSE", "TRUE"},
                                {"control", "case"},
                                {"1", "2"},
                                {"-1", "1"},
                                {"Survived", "Died"}}) {
    const Selection found = select(with_outcomes(no, yes), {.min_size = 2});
    EXPECT_THAT(found.model.classes, ElementsAre(no, yes));
    EXPECT_EQ(found.events, plain.events);
    EXPECT_EQ(found.coefficients[1].value, plain.coefficients[1].value);
    EXPECT_NEAR(select(with_outcomes(no, yes), {.event = no, .min_size = 2}).coefficients[1].value,
                -plain.coefficients[1].value, 1e-10);
  }
  EXPECT_FALSE(select(with_outcomes("0", "1"), {.family = "gaussian"}).model.is_logistic());
}

TEST(BinaryResponse, WhatCannotBeMeantIsRefusedWithAWayOn) {
  const Dataset data = with_outcomes("no", "yes");
  EXPECT_THAT(refusal(data, {.event = "maybe"}), HasSubstr(R"("no" and "yes")"));
  EXPECT_THAT(refusal(data, {.method = "dantzig"}), HasSubstr("lasso"));
  EXPECT_THAT(refusal(data, {.method = "lar"}), HasSubstr("piecewise"));
  for (const std::string criterion : {"cp", "adjr2", "gcv"})
    EXPECT_THAT(refusal(data, {.criterion = criterion}), HasSubstr("aic"));
  EXPECT_THAT(refusal(with_outcomes("yes", "yes"), {.family = "binomial"}),
              HasSubstr("only one value"));
  EXPECT_THAT(refusal(data, {.y = {"x1"}, .family = "binomial"}), HasSubstr("has 40 values"));
  EXPECT_THAT(refusal(data, {.y = {"x1"}, .firth = true}), HasSubstr("logistic"));
}

TEST(BinaryResponse, FrequencyWeightsEqualRepeatedRows) {
  const Dataset counted{
      {Column::numbers("x", {0, 0, 1, 1, 2, 2}), Column::numbers("n", {3, 1, 2, 2, 1, 3}),
       Column::numbers("y", {0, 1, 0, 1, 0, 1})},
      "y"};
  const Dataset repeated{{Column::numbers("x", {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2}),
                          Column::numbers("y", {0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 1})},
                         "y"};
  const Selection found =
      select(counted, {.weights = "n", .frequency_weights = true, .min_size = 1});
  EXPECT_NEAR(found.criterion, select(repeated, {.min_size = 1}).criterion, 1e-10);
  EXPECT_NEAR(found.coefficients[1].value, std::log(3), 1e-10);
  EXPECT_EQ(found.events, 6);
}

}  // namespace
}  // namespace varsieve::testing
