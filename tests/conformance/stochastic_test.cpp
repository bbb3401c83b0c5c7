#include <cmath>

#include "conformance/conformance.hpp"

namespace varsieve::testing {
namespace {

class Baseball : public Conformance {
 protected:
  /// The share of so many seeds with which a search reaches the best AIC.
  static double success_rate(Options options, int runs) {
    const Dataset data = load_table(shared("search/data/baseball.csv"));
    options.y = options.log = {"salary"};
    options.criterion = "aic";
    options.top = 1;
    int hits = 0;
    for (options.seed = 0; options.seed < runs; ++options.seed)
      hits += select(data, options).criterion < -418.947 ? 1 : 0;
    return static_cast<double>(hits) / runs;
  }
};

TEST_F(Baseball, EachDefaultSearchFindsTheOptimum) {
  for (const std::string method : {"local", "anneal", "genetic", "tabu"}) {
    EXPECT_GE(success_rate({.method = method}, 100), 0.99) << method;
  }
}

TEST_F(Baseball, TextbookSettingsSucceedAsOftenAsTheReference) {
  const auto local = [](const std::string& moves, const std::string& improvement) {
    return Options{.method = "local",
                   .starts = 1,
                   .neighbourhood = moves,
                   .moves = 1000,
                   .improvement = improvement};
  };
  const auto cooled = [](const std::string& cooling, const std::string& moves) {
    return Options{.method = "anneal",
                   .neighbourhood = moves,
                   .cooling = cooling,
                   .temperature = 100,
                   .stages = 2000,
                   .stage_lengths = {1}};
  };
  const std::vector<Options> settings{local("flip1", "steepest"),
                                      local("flip1", "first"),
                                      local("flip2", "steepest"),
                                      local("flip_swap", "steepest"),
                                      local("flip_swap", "first"),
                                      local("upto2", "steepest"),
                                      {.method = "local"},
                                      {.method = "anneal"},
                                      {.method = "anneal", .temperature = 6},
                                      {.method = "anneal", .temperature = 1},
                                      cooled("log", "flip2"),
                                      cooled("log", "flip3"),
                                      cooled("inverse", "flip1"),
                                      cooled("inverse", "flip2"),
                                      cooled("inverse", "flip3"),
                                      {.method = "genetic"},
                                      {.method = "tabu"}};
  const List reference =
      load_json(shared("search/reference/baseball_heuristics.json"))["methods"].items();
  ASSERT_EQ(settings.size(), reference.size());
  constexpr int runs = 400;
  for (std::size_t i = 0; i < settings.size(); ++i) {
    Options options = settings[i];
    options.preset = "textbook";
    const double ours = success_rate(options, runs);
    const double theirs = reference[i]["hit_optimum"].number();
    const double pooled = (ours + theirs) / 2;
    EXPECT_NEAR(ours, theirs, 3 * std::sqrt(2 * pooled * (1 - pooled) / runs))
        << reference[i]["method"].text();
  }
}

TEST_F(Conformance, TheDefaultFindsBothCastFatigueEffects) {
  EXPECT_EQ(select(load_table(shared("screening/data/cast_fatigue.csv")),
                   {.y = {"y"}, .interactions = true})
                .selected,
            (Names{"F", "F:G"}));
}

}  // namespace
}  // namespace varsieve::testing
