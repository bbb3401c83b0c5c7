#include <bitset>
#include <cmath>
#include <map>

#include <gmock/gmock.h>

#include "support/brute_force.hpp"

namespace varsieve::testing {
namespace {

using ::testing::HasSubstr;

const Names stochastic_methods{"local", "anneal", "genetic", "tabu"};

TEST(Stochastic, FindsTheOptimumUnderAnyCriterionAndConstraint) {
  for_seeds(24, [](unsigned seed) {
    Simulation simulation(80, seed);
    Options options = random_options(simulation);
    options.interactions = seed % 2 == 0;
    options.heredity = Names{"none", "weak", "strong"}[seed % 3];
    simulation.add_correlated(options.interactions ? 3 : 9, 0.8);
    const Vector effect = simulation.add_factor("f", 3);
    if (!options.interactions) simulation.add("sum", plus(simulation["x1"], simulation["x4"]));
    if (seed % 5 == 0) options.keep = {options.interactions ? "x1:x3" : "x2"};
    const Dataset data = simulation.finish(4, 1.5, effect);
    options.method = "exact";
    const Selection truth = select(data, options);
    for (const std::string& method : stochastic_methods) {
      options.method = method;
      const Selection found = select(data, options);
      EXPECT_NEAR(found.criterion, truth.criterion, 1e-8) << method;
      EXPECT_FALSE(found.proved_best);
      EXPECT_EQ(found.by_size.size(), truth.by_size.size()) << method;
      EXPECT_NEAR(found.search.trace.front().best, found.search.trace.front().current, 1e-12);
    }
  });
}

TEST(Stochastic, DefaultsFindProvedOptimaOfFreshProblems) {
  constexpr int problems = 20;
  std::map<std::string, int> hits;
  for (int seed = 0; seed < problems; ++seed) {
    Simulation simulation(150, seed);
    simulation.add_correlated(40, seed % 2 == 0 ? 0.9 : 0.5);
    const Dataset data = simulation.finish(10, 4);
    const std::string criterion = seed % 4 < 2 ? "aic" : "bic";
    const double best = select(data, {.method = "exact", .criterion = criterion}).criterion;
    for (const std::string& method : stochastic_methods) {
      hits[method] +=
          select(data, {.method = method, .criterion = criterion}).criterion < best + 1e-8 ? 1 : 0;
    }
  }
  for (const auto& [method, count] : hits) EXPECT_GE(count, problems - 1) << method;
}

TEST(Stochastic, DefaultsFindProvedOptimaUnderHeredity) {
  for_seeds(8, [](unsigned seed) {
    Simulation simulation(70, seed);
    simulation.add_correlated(8, 0.3);
    Vector products(70);
    for (int row = 0; row < 70; ++row)
      products[row] = simulation["x2"][row] * (simulation["x5"][row] - simulation["x7"][row]);
    const Dataset data = simulation.finish(2, 1.5, products);
    Options options{.method = "exact",
                    .criterion = "bic",
                    .interactions = true,
                    .heredity = seed % 2 == 0 ? "weak" : "strong",
                    .max_size = 7};
    const double best = select(data, options).criterion;
    options.method = "tabu";
    for (const char* moves : {"auto", "upto2"}) {
      options.neighbourhood = moves;
      EXPECT_NEAR(select(data, options).criterion, best, 1e-8) << moves;
    }
  });
}

TEST(Stochastic, UpdatesAgreeWithRefitsForEveryMoveOnTallAndWideData) {
  for (const int columns : {12, 420}) {
    Simulation simulation(60, 1);
    const Vector effect = simulation.add_factor("f", 4);
    simulation.add_correlated(columns, 0.7);
    const Dataset data = simulation.finish(4, 1, effect);
    for (const std::string moves :
         {"flip1", "flip2", "flip3", "upto2", "upto3", "swap", "flip_swap"}) {
      Options options{.method = "local",
                      .criterion = "bic",
                      .max_size = 7,
                      .starts = 3,
                      .neighbourhood = moves};
      if (columns > 100 && moves.back() == '3') {  // Too many moves to scan.
        options.method = "anneal";
        options.temperature = 2;
        options.stages = 1;
      }
      const Selection found = select(data, options);
      const auto by_best = [](const TracePoint& a, const TracePoint& b) { return a.best < b.best; };
      EXPECT_NEAR(
          std::min_element(found.search.trace.begin(), found.search.trace.end(), by_best)->best,
          found.criterion, 1e-8)
          << moves;
      EXPECT_EQ(note_of(found.notes, "unreachable").empty(), moves != "flip2" && moves != "swap")
          << moves;
    }
  }
}

TEST(Stochastic, TheSeedDecidesTheResultAndThreadsDoNot) {
  Simulation simulation(100, 1);
  simulation.add_correlated(45, 0.8);
  const Dataset data = simulation.finish(10, 5);
  for (const std::string& method : stochastic_methods) {
    const auto scored = [&](int seed, int threads) {
      return select(data, {.method = method, .starts = 6, .seed = seed, .threads = threads})
          .search.models_scored;
    };
    EXPECT_EQ(scored(1, 1), scored(1, 3)) << method;
    EXPECT_NE(scored(1, 1), scored(2, 1)) << method;
  }
  EXPECT_THAT(refusal(data, {.method = "tabu", .population = 5}), HasSubstr("method=\"genetic\""));
}

/// The three-bit example, with the first item as the leftmost bit.
constexpr std::array toy_values{0.5, 0.2, 0.2, 2.0, 0.1, 2.1, 0.5, 1.5};

double toy_objective(std::span<const int> subset) {
  int bits = 0;
  for (const int item : subset) bits += 4 >> item;
  return toy_values.at(bits);
}

TEST(Optimize, SteepestAscentEndsWhereTheThreeBitExampleSays) {
  const std::map<std::string, std::string> ends{{"flip1", "000 101 011 011 101 101 101 101"},
                                                {"flip2", "101 111 111 101 111 101 101 111"},
                                                {"flip3", "111 110 101 011 011 101 110 111"},
                                                {"swap", "000 001 010 101 001 101 101 111"},
                                                {"flip_swap", "000 101 101 101 101 101 101 101"}};
  for (const auto& [moves, expected] : ends) {
    for (int start = 0; start < 8; ++start) {
      const Optimum found = optimize(toy_objective, {.method = "local",
                                                     .top = 1,
                                                     .items = 3,
                                                     .maximize = true,
                                                     .start = std::bitset<3>(start).to_string(),
                                                     .starts = 1,
                                                     .neighbourhood = moves});
      // By value, since 001 and 010 tie.
      EXPECT_EQ(found.top[0].value,
                toy_values.at(std::stoi(expected.substr(4 * start, 3), nullptr, 2)))
          << moves << " from " << start;
      EXPECT_EQ(note_of(found.notes, "unreachable").empty(),
                moves == "flip1" || moves == "flip_swap");
    }
  }
}

TEST(Optimize, EveryMethodSolvesTheThreeBitExampleCallingItOnceForEachSubset) {
  for (const std::string& method : stochastic_methods) {
    int calls = 0;
    const auto counted = [&](std::span<const int> subset) {
      return ++calls, toy_objective(subset);
    };
    const Optimum found =
        optimize(counted, {.method = method, .top = 2, .items = 3, .maximize = true});
    EXPECT_EQ(found.top.at(0).subset, (std::vector{0, 2})) << method;
    EXPECT_EQ(found.top.at(1).value, 2.0) << method;
    EXPECT_LE(calls, 8);
  }
}

TEST(Defaults, SeldomSelectFromWideNoiseAndNeverNearlySaturate) {
  int selecting = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    Simulation simulation(30 + 10 * (seed % 4), seed);
    simulation.add_correlated(seed % 2 == 0 ? 300 : 1000, 0.3);
    const Selection found = select(simulation.finish(0, 1));
    selecting += found.selected.empty() ? 0 : 1;
    EXPECT_LE(found.max_size, 5);
    EXPECT_THAT(found.criterion_name, ::testing::StartsWith("ebic"));
  }
  EXPECT_LE(selecting, 4);
}

int selections_from_noise(int rows, int columns, int events) {
  int selecting = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    Simulation simulation(rows, seed);
    simulation.add_correlated(columns, 0);
    Dataset data = simulation.finish(0, 1);
    Vector outcomes(rows);
    std::fill_n(outcomes.begin(), events, 1.0);
    if (events > 0) data = with_column(data, "y", outcomes);
    selecting += select(data, {.top = 1, .proof_work = 0.002}).selected.empty() ? 0 : 1;
  }
  return selecting;
}

TEST(Defaults, AHandfulOfRowsOrEventsSeldomSelectNoise) {
  EXPECT_LE(selections_from_noise(8, 20, 0), 17);
  EXPECT_LE(selections_from_noise(12, 9, 0), 17);
  EXPECT_LE(selections_from_noise(12, 120, 0), 17);
  EXPECT_LE(selections_from_noise(20, 200, 3), 10);
  EXPECT_LE(selections_from_noise(10, 10, 5), 10);
}

TEST(Defaults, AHandfulOfRowsShowAClearEffect) {
  for_seeds(10, [](unsigned seed) {
    Simulation few(8, seed);
    few.add_correlated(300, 0);
    EXPECT_THAT(select(few.finish(0, 0.02, few["x7"])).selected, ::testing::Contains("x7"));
  });
}

// With two noise columns, the share of the RSS that is left is below x with chance x^((n - 3) / 2).
TEST(Defaults, EbiccChargesWhatTheBestPairOfNoiseColumnsGains) {
  Simulation simulation(12, 1);
  simulation.add_correlated(28, 0);
  const Selection found = select(simulation.finish(0, 1), {.all_sizes = true});
  ASSERT_EQ(found.criterion_name, "ebicc");
  const auto charge = [&](int size) {
    return found.by_size.at(size).criterion - 12 * std::log(found.by_size[size].rss / 12);
  };
  EXPECT_NEAR(charge(2) - charge(0), -12 * std::log(0.07 / 378) / 4.5, 0.01);
}

TEST(Exact, PrunesNoModelThatEbiccPrefers) {
  for_seeds(30, [](unsigned seed) {
    Simulation simulation(14, seed);
    simulation.add_correlated(11, 0.5);
    const Dataset data = simulation.finish(static_cast<int>(seed % 5), 0.3);
    double best = HUGE_VAL;
    for (int size = 0; size <= 11; ++size) {
      const Options one_size{.criterion = "ebicc", .min_size = size, .max_size = size};
      best = std::min(best, select(data, one_size).criterion);
    }
    EXPECT_NEAR(select(data, {.criterion = "ebicc", .top = 1}).criterion, best, 1e-9);
  });
}

TEST(Defaults, TheSizeLimitDoesNotHideARealModel) {
  Simulation simulation(300, 1);
  simulation.add_correlated(2000, 0.3);
  Vector signal(300);
  Names effects;
  for (int j = 40; j <= 2000; j += 80)
    signal = plus(signal, simulation[effects.emplace_back("x" + std::to_string(j))],
                  j % 3 == 0 ? 1 : -1);
  const Dataset data = simulation.finish(0, 1, signal);
  for (const std::string method : {"auto", "tabu", "mcp"}) {
    EXPECT_THAT(
        select(data, {.method = method}).selected,
        ::testing::AllOf(::testing::IsSupersetOf(effects), ::testing::SizeIs(::testing::Le(27))))
        << method;
  }
}

}  // namespace
}  // namespace varsieve::testing
