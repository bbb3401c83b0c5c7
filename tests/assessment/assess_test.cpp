#include <cmath>
#include <map>
#include <numeric>

#include <gmock/gmock.h>

#include "assessment/losses.hpp"
#include "assessment/resampling.hpp"
#include "io/json.hpp"
#include "support/assessments.hpp"
#include "support/simulation.hpp"

namespace varsieve::testing {
namespace {

using ::testing::HasSubstr;

Vector cycle(std::size_t rows, int period) {
  Vector cells(rows);
  for (std::size_t row = 0; row < rows; ++row) cells[row] = static_cast<double>(row % period);
  return cells;
}

/// What `select` and `predict`, on tables cut by hand, give each row while it is left out.
Vector predictions_by_hand(const Dataset& data, const Vector& folds, const Options& options) {
  Vector predictions(data.rows());
  for (int fold = 0; fold <= std::ranges::max(folds); ++fold) {
    std::vector<int> counts;
    for (const double own : folds) counts.push_back(own == fold ? 0 : 1);
    const Vector all = predict(select(repeated(data, counts), options).model, data).values;
    for (std::size_t row = 0; row < data.rows(); ++row) {
      if (folds[row] == fold) predictions[row] = all[row];
    }
  }
  return predictions;
}

double mean_squared_error(const Dataset& data, const Vector& predictions,
                          const Vector& weights = {}) {
  double sum = 0;
  double total = 0;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const double weight = weights.empty() ? 1 : weights[row];
    sum += weight * std::pow(column_of(data, "y")[row] - predictions[row], 2);
    total += weight;
  }
  return sum / total;
}

std::string refusal_of(const Dataset& data, const AssessmentOptions& options) {
  try {
    assess(data, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

const std::vector<Options> procedures{{},
                                      {.method = "stepwise", .criterion = "aic"},
                                      {.method = "forward", .interactions = true},
                                      {.method = "backward", .prescreen = 4},
                                      {.method = "lasso"},
                                      {.method = "lasso", .criterion = "cv", .folds = 3},
                                      {.method = "scad", .coefficients = "penalized"},
                                      {.method = "lar"},
                                      {.method = "dantzig", .criterion = "bic"},
                                      {.method = "tabu", .starts = 2}};

// With 700 rows most procedures work from moments, and with 60 from the rows.
TEST(Assess, EqualsSelectingOnEachTrainingTable) {
  for_seeds(2 * static_cast<int>(procedures.size()), [](unsigned seed) {
    Simulation simulation(seed % 2 == 0 ? 60 : 700, seed);
    simulation.add_correlated(6, 0.6);
    simulation.add("offset", plus(Vector(simulation.rows(), 1e6), simulation.noise()));
    const Vector effect = simulation.add_factor("soil", 4);
    Vector weights = simulation.noise(0.3);
    for (double& weight : weights) weight = seed % 3 == 0 ? std::exp(weight) : 1;
    const Dataset data = with_added(simulation.finish(3, 2, effect), "w", weights);
    Options options = procedures[seed / 2 % procedures.size()];
    options.weights = "w";
    const Vector folds = cycle(data.rows(), 5);

    const Assessment found =
        assess(with_added(data, "fold", folds), {.selection = options, .fold_column = {"fold"}});
    const double expected =
        mean_squared_error(data, predictions_by_hand(data, folds, options), weights);
    EXPECT_NEAR(estimate_of(found, options.method, "squared", "cv"), expected, 1e-6 * expected);
    const Selection whole = select(data, options);
    EXPECT_EQ(found.procedures[0].selected, whole.selected);
    EXPECT_NEAR(estimate_of(found, options.method, "squared", "training"),
                mean_squared_error(data, predict(whole.model, data).values, weights),
                1e-6 * expected);
  });
}

TEST(Assess, LeavesOneOutOfTallDataAsThePressFormulaDoes) {
  Simulation simulation(600, 1);
  simulation.add_correlated(1, 0);
  const Dataset data = simulation.finish(1, 1);
  const Vector x = cells_of(column_of(data, "x1"));
  const double mean = std::reduce(x.begin(), x.end()) / 600;
  double squares = 0;
  for (const double cell : x) squares += std::pow(cell - mean, 2);
  const Vector fitted = predict(select(data).model, data).values;
  double press = 0;
  for (int row = 0; row < 600; ++row)
    press += std::pow((column_of(data, "y")[row] - fitted[row]) /
                          (1 - 1.0 / 600 - std::pow(x[row] - mean, 2) / squares),
                      2);
  EXPECT_NEAR(estimate_of(assess(data, {.resample = "loo"}), "auto", "squared", "loo"), press / 600,
              1e-10);
}

TEST(Assess, AColumnThatVariesInOneFoldOnlyIsNotFittedFromRoundingError) {
  Simulation simulation(800, 2);
  simulation.add_correlated(3, 0.3);
  Vector spike(800);
  spike[7] = 0.3;
  simulation.add("spike", spike);
  const Dataset data = simulation.finish(2, 1, plus(spike, spike, 100));
  const Vector folds = cycle(800, 4);
  const Assessment found = assess(with_added(data, "fold", folds), {.fold_column = {"fold"}});
  EXPECT_NEAR(estimate_of(found, "auto", "squared", "cv"),
              mean_squared_error(data, predictions_by_hand(data, folds, {})), 1e-9);
}

TEST(Assess, AveragesTheAucWithinFolds) {
  Simulation simulation(90, 3);
  simulation.add_correlated(4, 0.3);
  simulation.add("coarse", cycle(90, 2));
  const Dataset data = binary(simulation.finish(2, 2));
  const Vector folds = cycle(90, 3);
  const Vector p = predictions_by_hand(data, folds, {});
  const Vector y = cells_of(column_of(data, "y"));
  Vector right(3);
  Vector pairs(3);
  double brier = 0;
  for (int i = 0; i < 90; ++i) {
    brier += std::pow(y[i] - p[i], 2) / 90;
    for (int j = i % 3; j < 90 && y[i] == 1; j += 3) {
      pairs[i % 3] += 1 - y[j];
      right[i % 3] += (1 - y[j]) * (p[i] > p[j] ? 1 : p[i] == p[j] ? 0.5 : 0);
    }
  }
  const Assessment found = assess(with_added(data, "fold", folds), {.fold_column = {"fold"}});
  EXPECT_NEAR(estimate_of(found, "auto", "auc", "cv"),
              (right[0] / pairs[0] + right[1] / pairs[1] + right[2] / pairs[2]) / 3, 1e-12);
  EXPECT_NEAR(estimate_of(found, "auto", "brier", "cv"), brier, 1e-8);
  EXPECT_DOUBLE_EQ(estimate_of(found, "intercept", "auc", "cv"), 0.5);
  EXPECT_TRUE(std::isnan(estimate_of(assess(data, {.resample = "loo"}), "auto", "auc", "loo")));
}

TEST(Assess, NoProcedureBeatsTheBaselineOnWideNoise) {
  const Names methods{"auto",
                      "forward",
                      "lasso criterion=cv",
                      "scad",
                      "exact prescreen=10 criterion=aic",
                      "lasso prescreen=10 criterion=cv"};
  constexpr int tables = 12;
  std::map<std::string, Vector> gains;
  int apparent_wins = 0;
  for (unsigned seed = 0; seed < tables; ++seed) {
    Simulation simulation(30, seed);
    simulation.add_correlated(100, 0);
    const Assessment found = assess(simulation.finish(0, 1), {.method = methods, .folds = 3});
    for (const ErrorEstimate& difference : found.differences) {
      if (difference.against != "intercept" || difference.loss != "squared") continue;
      apparent_wins += difference.value < -2 * difference.se ? 1 : 0;
      gains[difference.method].push_back(-difference.value);
    }
    EXPECT_LT(estimate_of(found, methods[4], "squared", "training"),
              0.7 * estimate_of(found, "intercept", "squared", "training"));
    EXPECT_THAT(note_of(found.notes, "no_better_than_baseline"), HasSubstr("\"forward\""));
  }
  EXPECT_LE(apparent_wins, 0.025 * tables * std::ssize(methods));
  for (const auto& [method, own] : gains)
    EXPECT_LE(std::reduce(own.begin(), own.end()), 0) << method;
}

TEST(Assess, ABootstrapResampleIsTheTableWithItsRowsRepeated) {
  for_seeds(4, [](unsigned seed) {
    Simulation simulation(50, seed);
    simulation.add_correlated(5, 0.5);
    const Dataset data = simulation.finish(2, 1, simulation.add_factor("soil", 6));
    std::vector<int> counts(50);
    for (int i = 0; i < 50; ++i) ++counts[simulation.integer(0, 49)];
    const Options options{.method = "stepwise", .interactions = seed % 2 == 1, .max_size = 4};
    const Vector predictions = predict(select(repeated(data, counts), options).model, data).values;
    const Vector drawn(counts.begin(), counts.end());
    Vector absent;
    for (const int count : counts) absent.push_back(count == 0 ? 1 : 0);
    const Assessment found =
        assess(with_added(data, "n", drawn),
               {.selection = options, .resample = "bootstrap", .fold_column = {"n"}});
    EXPECT_NEAR(estimate_of(found, "stepwise", "squared", "out_of_bag"),
                mean_squared_error(data, predictions, absent), 1e-8);
    EXPECT_NEAR(
        estimate_of(found, "stepwise", "squared", "optimism_corrected") -
            estimate_of(found, "stepwise", "squared", "training"),
        mean_squared_error(data, predictions) - mean_squared_error(data, predictions, drawn), 1e-8);
  });
}

TEST(Assess, UninformedLossesAreMeansOverAllPairs) {
  Simulation simulation(30, 4);
  const Vector y = simulation.noise();
  const Vector f = plus(Vector(30, 0.5), simulation.noise(2));
  const Vector w = plus(Vector(30, 1), cycle(30, 3));
  double squared = 0;
  double absolute = 0;
  for (int i = 0; i < 30 * 30; ++i) {
    squared += w[i / 30] * w[i % 30] * std::pow(y[i / 30] - f[i % 30], 2) / 3600;
    absolute += w[i / 30] * w[i % 30] * std::abs(y[i / 30] - f[i % 30]) / 3600;
  }
  EXPECT_NEAR(Truth(y, w, false).uninformed(Loss::squared, f), squared, 1e-12);
  EXPECT_NEAR(Truth(y, w, false).uninformed(Loss::absolute, f), absolute, 1e-12);
}

TEST(Assess, StandardErrorsMatchTheSpreadOverFreshTestTables) {
  const auto table = [](unsigned seed) {
    Simulation simulation(150, seed);
    simulation.add_correlated(2, 0);
    return binary(simulation.finish(0, 1.5, simulation["x1"]));
  };
  constexpr int tables = 300;
  std::map<std::string, std::array<double, 3>> sums;
  for (unsigned seed = 1; seed <= tables; ++seed) {
    const Assessment found = assess(table(0), {.selection = {.threads = 1}}, {}, table(seed));
    for (const ErrorEstimate& one : found.differences) {
      auto& [values, squares, variances] = sums[one.loss];
      values += one.value / tables;
      squares += one.value * one.value / tables;
      variances += one.se * one.se / tables;
    }
  }
  ASSERT_EQ(sums.size(), 4);
  for (const auto& [loss, sum] : sums)
    EXPECT_NEAR(std::sqrt(sum[2] / (sum[1] - sum[0] * sum[0])), 1, 0.13) << loss;
}

TEST(Assess, GroupsStayWholeAndStrataAreSpreadEvenly) {
  Simulation simulation(120, 5);
  simulation.add_correlated(2, 0);
  simulation.add("patient", cycle(120, 40));
  simulation.add("site", cycle(120, 4));
  const Dataset data = simulation.finish(1, 1);
  for (const std::string resample : {"cv", "holdout", "bootstrap", "halves"}) {
    const AssessmentOptions options{.selection = {.groups = "patient"},
                                    .resample = resample,
                                    .folds = 5,
                                    .test_share = 0.2,
                                    .strata = "site"};
    Job job;
    const Design design(data, options.selection, job);
    const Round round = Resampling(design, data, options, job).round(3);
    for (int fold = 0; fold < round.size(); ++fold) {
      const std::vector<int> counts = round.counts(fold);
      std::vector<int> by_site(4);
      for (int row = 0; row < 120; ++row) {
        EXPECT_EQ(counts[row], counts[row % 40]);
        by_site[row % 4] += counts[row];
      }
      EXPECT_THAT(by_site, ::testing::Each(resample == "bootstrap" ? 30
                                           : resample == "halves"  ? 15
                                                                   : 24))
          << resample;
    }
  }
}

TEST(Assess, CountsWhatAResampleLacks) {
  Simulation simulation(40, 6);
  simulation.add_correlated(2, 0);
  Dataset data = simulation.finish(1, 0.3);
  Names soil(40, "clay");
  std::fill_n(soil.begin(), 15, "loam");
  soil[39] = "bog";
  data.columns.push_back(Column::text("soil", soil));
  const Assessment rare = assess(data, {.selection = {.keep = {"soil"}}});
  EXPECT_EQ(rare.rows_scored, 40);
  EXPECT_THAT(note_of(rare.notes, "unseen_levels"), HasSubstr("1 held-out row"));

  Vector events(40);
  events[3] = 1;
  const Assessment lone = assess(with_column(data, "y", events));
  EXPECT_EQ(lone.procedures[0].unfitted, 1);
  EXPECT_THAT(note_of(lone.notes, "unfitted"), HasSubstr("only one value or class"));
  EXPECT_THAT(note_of(lone.notes, "one_class"), HasSubstr("9 of 10"));
  EXPECT_TRUE(std::isfinite(estimate_of(lone, "auto", "log", "cv")));
}

TEST(Assess, StabilitySelectionKeepsWithinItsBound) {
  double wrong = 0;
  double bound = 0;
  for (unsigned seed = 0; seed < 5; ++seed) {
    Simulation simulation(120, seed);
    simulation.add_correlated(60, 0);
    const Dataset data = simulation.finish(0, 1, plus(simulation["x1"], simulation["x2"]));
    const Stability found =
        assess(data, {.selection = {.method = "forward", .min_size = 5, .max_size = 5},
                      .resample = "halves",
                      .repeats = 20})
            .procedures[0];
    EXPECT_THAT(found.stable, ::testing::IsSupersetOf({"x1", "x2"}));
    EXPECT_DOUBLE_EQ(found.false_selection_bound.value_or(0), 25 / (0.5 * 60));
    wrong += static_cast<double>(found.stable.size()) - 2;
    bound += found.false_selection_bound.value_or(0);
  }
  EXPECT_LE(wrong, bound);
}

TEST(Assess, WhatOneMethodIgnoresAddsToWhatAllIgnore) {
  Simulation simulation(60, 1);
  simulation.add_correlated(3, 0);
  const Dataset data = simulation.finish(0, 0.1, plus(simulation["x1"], simulation["x3"]));
  const Assessment found =
      assess(data, {.selection = {.ignore = {"x1"}}, .method = {"auto ignore=x2"}});
  EXPECT_EQ(found.procedures.at(0).selected, Names{"x3"});
}

TEST(Assess, ThreadsChangeNothing) {
  Simulation simulation(80, 7);
  simulation.add_correlated(8, 0.5);
  const Inputs inputs{binary(simulation.finish(3, 2))};
  const auto with = [&](int threads) {
    return io::to_json(run("assess", inputs,
                           {{"resample", "bootstrap"},
                            {"repeats", 20},
                            {"threads", threads},
                            {"method", Names{"exact", "lasso"}},
                            {"criterion", Names{"aic", "bic"}}}));
  };
  EXPECT_EQ(with(1), with(3));
  EXPECT_THAT(with(1), HasSubstr("lasso criterion=aic"));
}

TEST(Assess, RefusesWhatCannotBeDone) {
  Simulation simulation(8, 8);
  simulation.add_correlated(2, 0);
  const Dataset data = simulation.finish(1, 1);
  EXPECT_THAT(refusal_of(data, {}), HasSubstr("8 rows cannot make 10 folds"));
  EXPECT_THAT(refusal_of(data, {.resample = "loo", .folds = 3}), HasSubstr("has no effect"));
  EXPECT_THAT(refusal_of(data, {.selection = {.starts = 3}, .method = {"tabu", "lasso"}}),
              HasSubstr("In the method \"lasso\""));
  EXPECT_THAT(refusal_of(data, {.method = {"exact log=y"}}),
              HasSubstr("the same for every method"));
  EXPECT_THAT(refusal_of(data, {.resample = "bootstrap", .fold_column = {"x1"}}),
              HasSubstr("must count"));
}

}  // namespace
}  // namespace varsieve::testing
