#include <bit>
#include <cmath>

#include <gtest/gtest.h>

#include "support/brute_force.hpp"

namespace varsieve::testing {
namespace {

TEST(Exact, EqualsBruteForce) {
  for_seeds(60, [](unsigned seed) {
    Simulation simulation(18 + seed % 40, seed);
    simulation.add_correlated(simulation.integer(3, 12), simulation.integer(0, 98) / 100.0);
    Options options = random_options(simulation);
    if (seed % 4 == 0) options.keep = {"x2"};
    expect_exact(simulation.finish(simulation.integer(0, 6), simulation.integer(1, 30) / 10.0),
                 options);
  });
}

TEST(Exact, EqualsBruteForceWithWeights) {
  for_seeds(10, [](unsigned seed) {
    Simulation simulation(40, seed);
    simulation.add_correlated(4, 0.5);
    Vector weights = simulation.noise();
    for (double& weight : weights) weight = 50 * std::exp(weight);
    Options options = random_options(simulation);
    options.weights = "w";
    options.interactions = true;
    Dataset data = simulation.finish(3, 1);
    data.columns.push_back(Column::numbers("w", weights));
    expect_exact(data, options);
  });
}

TEST(Exact, EqualsBruteForceWithDependentColumns) {
  for_seeds(40, [](unsigned seed) {
    Simulation simulation(40, seed);
    simulation.add_correlated(4, 0.3);
    simulation.add("sum", plus(simulation["x1"], simulation["x2"]));
    simulation.add_correlated(4, 0.7);
    simulation.add("mix", plus(plus(simulation["x3"], simulation["x5"], -2), simulation["x6"]));
    if (seed % 2 == 0) simulation.add("difference", plus(simulation["x1"], simulation["x2"], -1));
    Options options = random_options(simulation);
    if (seed % 5 == 0) options.keep = {"x1", "x2", "sum"};
    expect_exact(simulation.finish(4, 1), options);
  });
}

TEST(Exact, EqualsBruteForceWhenOnlyNearTwinsTogetherExplainTheResponse) {
  for_seeds(40, [](unsigned seed) {
    Simulation simulation(50, seed);
    simulation.add_correlated(9, 0.5);
    const double closeness = std::pow(10, -simulation.integer(2, 8));
    const Vector hidden = simulation.noise();
    simulation.add("near1", plus(simulation["x1"], hidden, closeness));
    simulation.add("near2",
                   plus(plus(simulation["x4"], simulation["x7"]), simulation.noise(), closeness));
    Options options = random_options(simulation);
    options.top = 1;  // Rivals that swap one twin for the other are closer than rounding.
    options.all_sizes = false;
    options.criterion = "bic";
    options.penalty.reset();
    const Dataset data = simulation.finish(2, 0.3, hidden);
    const double best = BruteForce(data, options).ranking()[0].criterion;
    const Selection found = select(data, options);
    EXPECT_TRUE(found.proved_best);
    EXPECT_NEAR(found.criterion, best, 1e-13 / closeness * 50);
  });
}

TEST(Exact, EqualsBruteForceOnPowersOfOneColumn) {
  for_seeds(10, [](unsigned seed) {
    Simulation simulation(60, seed);
    Vector x(60);
    for (double& value : x) value = simulation.integer(1, 1000) / 1000.0;
    for (int power = 1; power <= 10; ++power) {
      Vector column = x;
      for (double& value : column) value = std::pow(value, power);
      simulation.add("p" + std::to_string(power), column);
    }
    for (double& value : x) value = std::sin(9 * value);
    expect_exact(simulation.finish(0, 1e-3, x), random_options(simulation), 1e-6);
  });
}

TEST(Exact, EqualsBruteForceWhenTheFitIsNearlyExact) {
  for_seeds(24, [](unsigned seed) {
    Simulation simulation(40, seed);
    simulation.add_correlated(11, 0.6);
    const double noise = std::pow(10, -2.0 - seed % 6);
    expect_exact(simulation.finish(4, noise), random_options(simulation), 1e-13 / noise);
  });
}

TEST(Exact, ListsTheSmallestAndEarliestExactFits) {
  for_seeds(20, [](unsigned seed) {
    Simulation simulation(30, seed);
    simulation.add_correlated(11, 0.6);
    expect_exact(
        simulation.finish(simulation.integer(1, 5), 0),
        {.criterion = "bic", .all_sizes = seed % 2 == 0, .top = simulation.integer(1, 20)});
  });
}

TEST(Exact, BreaksTiesInOrthogonalDesignsByTermOrder) {
  for_seeds(30, [](unsigned seed) {
    Simulation simulation(16, seed);
    Vector y(16);
    for (unsigned j = 1; j < 16; ++j) {
      Vector column;
      for (unsigned run = 0; run < 16; ++run)
        column.push_back(std::popcount(run & j) % 2 == 0 ? 1 : -1);
      y = plus(y, column, j < 13 ? simulation.integer(-2, 2) : 0.5);
      if (j < 13) simulation.add("x" + std::to_string(j), column);
    }
    expect_exact(simulation.finish(0, 0, y), random_options(simulation));
  });
}

TEST(Exact, EqualsBruteForceWithMoreTermsThanRows) {
  for_seeds(20, [](unsigned seed) {
    Simulation simulation(9 + seed % 5, seed);
    simulation.add_correlated(13, 0.4);
    expect_exact(simulation.finish(2, 0.5),
                 {.criterion = seed % 2 == 0 ? "bic" : "ebic",
                  .max_size = simulation.integer(1, 7),
                  .all_sizes = seed % 3 == 0},
                 1e-8);
  });
}

TEST(Exact, EqualsBruteForceWithFactors) {
  for_seeds(40, [](unsigned seed) {
    Simulation simulation(45 + seed % 60, seed);
    Vector effects(simulation.rows());
    for (int f = 0; f < 6; ++f) {
      const Vector effect =
          simulation.add_factor("f" + std::to_string(f), simulation.integer(2, 6));
      effects = plus(effects, effect, simulation.integer(0, 3) / 3.0);
      if (f == 2) simulation.add_correlated(simulation.integer(0, 4), 0.6);
    }
    Options options = random_options(simulation);
    if (seed % 4 == 0) options.keep = {"f1"};
    expect_exact(simulation.finish(2, 1, effects), options);
  });
}

TEST(Exact, ChargesOverlappingFactorsTheirJointRank) {
  for_seeds(20, [](unsigned seed) {
    Simulation simulation(60, seed);
    const Vector effect = simulation.add_factor("city", 6);
    simulation.add_correlated(6, 0.5);
    Dataset data = simulation.finish(2, 1, effect);
    Names state;
    Names ward;
    for (const double city : cells_of(column_of(data, "city"))) {
      state.push_back(std::to_string(static_cast<int>(city) / 2) + "th");
      ward.push_back(city == 0 ? "centre" : simulation.integer(0, 1) == 0 ? "east" : "west");
    }
    data.columns.insert(data.columns.begin() + seed % 3, Column::text("state", state));
    data.columns.insert(data.columns.begin() + seed % 5, Column::text("ward", ward));
    expect_exact(data, random_options(simulation));
  });
}

TEST(Exact, EqualsBruteForceUnderHeredity) {
  for_seeds(60, [](unsigned seed) {
    Simulation simulation(90, seed);
    Options options = random_options(simulation);
    options.heredity = Names{"none", "weak", "strong"}[seed % 3];
    options.interactions = true;
    options.squares = seed % 4 == 1;
    simulation.add_correlated(3, 0.5);
    if (!options.squares) simulation.add_factor("f", 2 + seed / 4 % 2);
    if (seed % 7 == 0) options.keep = {"x1:x3"};
    Vector interaction = simulation["x1"];
    for (int row = 0; row < 90; ++row) interaction[row] *= simulation["x2"][row];
    expect_exact(simulation.finish(simulation.integer(0, 3), 1.5, interaction), options);
  });
}

TEST(Exact, TheDefaultTriesAProofThatOnlyHeredityBringsWithinReach) {
  Simulation simulation(40, 1);
  simulation.add_correlated(16, 0);
  const Options options{.interactions = true, .heredity = "strong", .max_size = 6};
  EXPECT_TRUE(select(simulation.finish(3, 1), options).proved_best);
}

TEST(Exact, FindsAPairAmongThousandsOfColumnsThatHelpsOnlyTogether) {
  Simulation simulation(30, 1);
  simulation.add_correlated(2200, 0);
  const Vector hidden = simulation.noise();
  simulation.add("partner", plus(simulation["x77"], hidden, 0.01));
  const Selection found =
      select(simulation.finish(0, 0.05, hidden), {.method = "exact", .max_size = 2});
  EXPECT_TRUE(found.proved_best);
  EXPECT_EQ(found.selected, (Names{"x77", "partner"}));
}

TEST(Exact, ListsEverySizeOfAnExactFitWithoutVisitingEveryTie) {
  Simulation simulation(200, 1);
  simulation.add_correlated(70, 0.5);
  const Dataset data = simulation.finish(0, 0, plus(simulation["x30"], simulation["x69"]));
  const Selection found = select(data, {.all_sizes = true});
  EXPECT_TRUE(found.proved_best);
  EXPECT_EQ(found.selected, (Names{"x30", "x69"}));
  EXPECT_EQ(found.by_size.at(5).terms, (Names{"x1", "x2", "x3", "x30", "x69"}));
}

}  // namespace
}  // namespace varsieve::testing
