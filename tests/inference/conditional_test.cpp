#include <gmock/gmock.h>

#include <cmath>

#include "inference/oracle.hpp"

namespace varsieve::testing {
namespace {

struct Scene {
  Dataset data;
  InferenceOptions options;
};

/// Marginal effects, so that the selection matters. Odd seeds know sigma; some have weights and a
/// kept term.
Scene make_scene(unsigned seed, Options selection, bool with_factors) {
  Simulation simulation(36, seed);
  simulation.add_correlated(selection.interactions ? 3 : 5, 0.5);
  Vector extra = plus(simulation["x1"], simulation["x3"], -1);
  if (with_factors) {
    extra = plus(extra, simulation.add_factor("soil", 3), 1.5);
    if (!selection.interactions) simulation.add_factor("site", 4);
  }
  Scene scene{simulation.finish(1, 1.5, extra), {.route = "conditional", .level = 0.8}};
  if (seed % 2 == 1) scene.options.sigma = 1.5;
  if (seed % 3 == 1) selection.keep = {"x2"};
  if (seed % 3 == 2) {
    Vector weights = simulation.noise(0.4);
    for (double& weight : weights) weight = std::exp(weight);
    scene.data.columns.push_back(Column::numbers("w", weights));
    selection.weights = "w";
  }
  if (selection.criterion == "cp") selection.sigma = scene.options.sigma;
  selection.threads = selection.top = 1;
  scene.options.selection = selection;
  return scene;
}

Outcome terms_selected(const Options& options) {
  return [options](const Dataset& data) { return select(data, options).selected; };
}

/// A coarse grid can step over a narrow piece of the event, so a fine one settles a disagreement.
void expect_tail(const Oracle& oracle, double mean, bool two_sided, double value) {
  const auto on_grid = [&](int nodes) {
    const double tail = oracle.tail(mean, nodes);
    return two_sided ? 2 * std::min(tail, 1 - tail) : tail;
  };
  const double tolerance = std::min(1e-4 * value, 1e-5);
  if (std::abs(on_grid(120) - value) <= tolerance) return;
  EXPECT_NEAR(value, on_grid(3000), tolerance);
}

/// Checks the p-value of one term, and one end of its interval.
void expect_brute_force(const Scene& scene, const Outcome& outcome, unsigned seed) {
  const Inference inference = infer(scene.data, scene.options);
  ASSERT_EQ(inference.route, "conditional");
  if (inference.tests.empty()) return;
  const TermTest& test = inference.target == "sequential"
                             ? inference.tests.back()
                             : inference.tests.rbegin()[seed / 2 % inference.tests.size()];
  const Oracle oracle(scene.data, scene.options, inference.selected, test.term, outcome);
  SCOPED_TRACE(test.term);
  expect_tail(oracle, 0, test.df == 1, test.p_value);
  if (test.df > 1) return;
  EXPECT_NEAR(oracle.mean_for(test.estimate), oracle.statistic(), 1e-9);
  const bool lower = seed % 4 < 2;
  const double mean = oracle.mean_for(lower ? test.lower : test.upper);
  if (std::abs(mean - oracle.statistic()) > 15 * oracle.sigma()) return;  // Too far for its grid.
  expect_tail(oracle, mean, false, lower ? 0.1 : 0.9);
}

void expect_model_of_select(int seeds, const std::function<Options(unsigned)>& options,
                            bool with_factors) {
  for_seeds(seeds, [&](unsigned seed) {
    const Scene scene = make_scene(seed, options(seed), with_factors);
    const Outcome outcome = terms_selected(scene.options.selection);
    EXPECT_EQ(infer(scene.data, scene.options).selected, outcome(scene.data));
    expect_brute_force(scene, outcome, seed);
  });
}

std::string criterion_for(unsigned seed) {
  return Names{"bic", "aic", "cp", "aicc", "ebic"}[seed % 5];
}

std::string greedy_method(unsigned seed) {
  return Names{"stepwise", "backward", "forward"}[seed / 2 % 3];
}

TEST(BruteForce, BestSubset) {
  expect_model_of_select(
      10, [](unsigned seed) { return Options{.criterion = criterion_for(seed)}; }, true);
}

TEST(BruteForce, GreedySearchByACriterion) {
  expect_model_of_select(
      12,
      [](unsigned seed) {
        return Options{.method = greedy_method(seed), .criterion = criterion_for(seed)};
      },
      true);
}

TEST(BruteForce, HeredityAndLimitsOnSize) {
  expect_model_of_select(
      8,
      [](unsigned seed) {
        return Options{.method = seed % 8 < 6 ? greedy_method(seed) : "exact",
                       .criterion = "aic",
                       .interactions = true,
                       .heredity = seed % 4 < 2 ? "strong" : "weak",
                       .min_size = 2,
                       .max_size = 4};
      },
      true);
}

TEST(BruteForce, LassoGivenItsTerms) {
  expect_model_of_select(
      8,
      [](unsigned seed) {
        return Options{.method = "lasso",
                       .lambdas = {0.25},
                       .standardize = seed % 8 < 4,
                       .penalty_factor = {"x4=0.5"}};
      },
      false);
}

TEST(BruteForce, GreedySearchGivenItsMoves) {
  for_seeds(6, [](unsigned seed) {
    Scene scene = make_scene(seed, {.method = greedy_method(seed), .criterion = "aic"}, true);
    scene.options.condition = "path";
    expect_brute_force(
        scene, [&](const Dataset& data) { return moves_of(select(data, scene.options.selection)); },
        seed);
  });
}

TEST(BruteForce, SoManyStepsGivenTheirTerms) {
  for_seeds(12, [](unsigned seed) {
    const int kind = static_cast<int>(seed / 2 % 3);
    Scene scene = make_scene(seed, {.method = kind == 0 ? "lar" : "forward"}, kind == 2);
    Options options = scene.options.selection;
    options.max_size = options.min_size = 3 + static_cast<int>(options.keep.size());
    scene.options.steps = 3;
    scene.options.condition = "model";
    const bool sequential = kind > 0 && seed % 12 >= 6;
    if (sequential) scene.options.target = "sequential";
    const Outcome outcome = [&](const Dataset& data) {
      if (kind == 0 && !refusal(data, options).empty()) return Names();  // Two terms enter at once.
      if (!sequential) return select(data, options).selected;
      Names moves = moves_of(select(data, options));
      std::sort(moves.begin(), moves.end() - 1);
      return moves;
    };
    expect_brute_force(scene, outcome, seed);
  });
}

void expect_stop_by_aic(unsigned seed) {
  Scene scene =
      make_scene(seed, {.method = seed % 4 < 2 ? "forward" : "lar", .criterion = "aic"}, false);
  scene.options.steps = 5;
  InferenceOptions quick = scene.options;
  quick.condition = "path";
  expect_brute_force(
      scene, [&](const Dataset& data) { return infer(data, quick).selected; }, seed);
}

TEST(BruteForce, AStopByAicGivenItsTerms) {
  for_seeds(4, expect_stop_by_aic);
}

TEST(BruteForce, ALastColumnWhoseGainPassesThroughZero) {
  expect_stop_by_aic(22);
}

}  // namespace
}  // namespace varsieve::testing
