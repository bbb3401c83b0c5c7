#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "support/simulation.hpp"
#include "varsieve/infer.hpp"

namespace varsieve::testing {
namespace {

using ::testing::HasSubstr;

Dataset sample_table(int rows, int columns, unsigned seed = 1) {
  Simulation simulation(rows, seed);
  simulation.add_correlated(columns, 0.4);
  return simulation.finish(2, 1);
}

std::string objection(const Dataset& data, const InferenceOptions& options) {
  try {
    infer(data, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

/// `data` with a weight of 1 on the rows that tested, or else on those that selected.
Dataset with_part(Dataset data, const Inference& split, bool testing) {
  Vector weights(data.rows(), testing ? 1 : 0);
  for (const std::size_t row : split.selection_rows) weights[row] = testing ? 0 : 1;
  data.columns.push_back(Column::numbers("part", weights));
  return data;
}

Selection fit_on_test_rows(const Dataset& data, const Inference& split, const Names& terms) {
  return select(with_part(data, split, true),
                {.keep = terms, .weights = "part", .max_size = static_cast<int>(terms.size())});
}

TEST(Routes, TheDefaultFollowsTheDataAndTheProcedure) {
  const Dataset tall = sample_table(60, 6);
  const Dataset wide = sample_table(30, 50);
  EXPECT_EQ(infer(tall).route, "conditional");
  EXPECT_EQ(infer(tall).selected, select(tall).selected);
  EXPECT_EQ(infer(wide).route, "split");
  EXPECT_EQ(infer(binary(tall)).route, "split");
  EXPECT_EQ(infer(tall, {.selection = {.prescreen = 3}}).route, "split");
  EXPECT_EQ(infer(tall, {.selection = {.method = "lasso"}}).route, "split");
  EXPECT_EQ(infer(tall, {.selection = {.method = "scad"}, .sigma = 1}).route, "randomize");
  EXPECT_THAT(note_of(infer(wide).notes, "other_model"), HasSubstr("may differ"));
}

TEST(Routes, ApproximateOnesSaySo) {
  const Dataset tall = sample_table(60, 6);
  for (const Inference& inference : {infer(binary(tall)), infer(tall, {.route = "randomize"}),
                                     infer(sample_table(30, 50), {.steps = 2})}) {
    EXPECT_FALSE(inference.exact);
    EXPECT_THAT(note_of(inference.notes, "approximate"), HasSubstr("approximate"));
  }
  EXPECT_TRUE(infer(tall, {.route = "randomize", .sigma = 1}).exact);
}

TEST(Routes, ALimitOnSizeIsExactUnlessTheResponseRaisedIt) {
  for (const int effects : {1, 8}) {
    Simulation simulation(40, 3);
    simulation.add_correlated(32, 0);
    const Dataset data = simulation.finish(effects, 0.01);
    EXPECT_EQ(infer(data, {.selection = {.method = "forward"}}).exact, effects == 1);
  }
}

TEST(Routes, PValuesAgreeWithIntervals) {
  for_seeds(40, [](unsigned seed) {
    const std::array<InferenceOptions, 5> requests{{{},
                                                    {.steps = 3},
                                                    {.route = "split"},
                                                    {.route = "randomize"},
                                                    {.steps = 3, .target = "final"}}};
    InferenceOptions options = requests[seed % 5];
    Simulation simulation(40, seed);
    simulation.add_correlated(5, 0.5);
    Dataset data = simulation.finish(3, 3);
    if (seed % 10 == 2) data = binary(data);
    const std::vector<TermTest> tests = infer(data, options).tests;
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (tests[i].p_value < 1e-4 || tests[i].p_value > 0.9) continue;
      for (const double factor : {0.9999, 1.0001}) {
        options.level = 1 - factor * tests[i].p_value;
        const TermTest test = infer(data, options).tests[i];
        EXPECT_EQ(test.lower > 0 || test.upper<0, factor> 1) << test.term;
      }
    }
  });
}

/// A factorial whose first effect is clear, and whose second passes BIC by a hair.
Dataset with_close_decision() {
  Simulation simulation(32, 1);
  const auto contrast = [](unsigned bit) {
    Vector cells(32);
    for (unsigned row = 0; row < 32; ++row) cells[row] = (row >> bit & 1U) != 0 ? 1 : -1;
    return cells;
  };
  simulation.add("clear", contrast(0));
  simulation.add("close", contrast(1));
  const double threshold = std::sqrt(std::pow(32, 1.0 / 32) - 1);
  return simulation.finish(0, 0,
                           plus(plus(contrast(2), contrast(0), 2), contrast(1), 1.001 * threshold));
}

TEST(Routes, ACloseDecisionLeavesTheDefaultFiniteAndAbleToSeeAClearEffect) {
  const Inference pure = infer(with_close_decision(), {.route = "conditional"});
  ASSERT_EQ(pure.selected, (Names{"clear", "close"}));
  EXPECT_GT(pure.tests[0].p_value, 0.05);
  EXPECT_THAT(note_of(pure.notes, "unbounded"), HasSubstr("clear"));

  const Inference usual = infer(with_close_decision());
  // With two coefficients, 29 residual degrees of freedom and an RSS of 32, the F tail is this.
  const auto scheffe = [](double deviation) { return std::pow(1 + deviation * deviation, -14.5); };
  EXPECT_NEAR(usual.tests[0].p_value / scheffe(2), 20, 1e-6);
  EXPECT_NEAR(scheffe(2 - usual.tests[0].lower), 0.05 / 20, 1e-10);
  for (const TermTest& test : usual.tests) EXPECT_TRUE(std::isfinite(test.upper - test.lower));
  EXPECT_THAT(note_of(usual.notes, "simultaneous"), HasSubstr("clear"));
}

TEST(Routes, ASplitOfFewRowsSaysThatItIsWeak) {
  EXPECT_THAT(note_of(infer(sample_table(12, 15)).notes, "low_power"), HasSubstr("6 rows"));
}

TEST(Routes, FrequencyWeightsAreRepeatedRows) {
  const Dataset once = sample_table(20, 4);
  Dataset weighted = once;
  weighted.columns.push_back(Column::numbers("n", Vector(20, 2)));
  Dataset twice = once;
  for (Column& column : twice.columns) {
    Vector cells = cells_of(column);
    cells.resize(40);
    std::copy_n(cells.begin(), 20, cells.begin() + 20);
    column = Column::numbers(column.name, cells);
  }
  const TermTest expected = infer(twice).tests.at(0);
  const TermTest test = infer(weighted, {{.weights = "n", .frequency_weights = true}}).tests.at(0);
  EXPECT_NEAR(test.log10_p, expected.log10_p, 1e-8);
  EXPECT_NEAR(test.lower, expected.lower, 1e-8);
}

/// Constant columns are set aside, and make the table large enough to be read in place.
TEST(Routes, ALargeTableGivesTheTestsOfASmallOne) {
  Simulation simulation(700, 4);
  simulation.add_correlated(20, 0.5);
  simulation.add("twin", plus(Vector(700, 3), simulation["x2"], -2));
  Vector weights = simulation.noise(0.3);
  for (double& weight : weights) weight = std::exp(weight);
  Dataset small = simulation.finish(4, 10);
  small.columns.push_back(Column::numbers("w", weights));
  Dataset large = small;
  for (int j = 0; j < 1500; ++j)
    large.columns.insert(large.columns.begin(),
                         Column::numbers("c" + std::to_string(j), Vector(700, 1)));
  for (const std::string method : {"forward", "lar"}) {
    const InferenceOptions options{.selection = {.method = method, .keep = {"x7"}, .weights = "w"},
                                   .steps = 4,
                                   .target = method == "lar" ? "sequential" : "final",
                                   .sigma = 10};
    const Inference expected = infer(small, options);
    const Inference found = infer(large, options);
    ASSERT_EQ(found.selected, expected.selected);
    EXPECT_THAT(note_of(found.notes, "duplicate"), HasSubstr("twin"));
    for (std::size_t i = 0; i < found.tests.size(); ++i) {
      EXPECT_NEAR(found.tests[i].estimate, expected.tests[i].estimate, 1e-9);
      EXPECT_NEAR(found.tests[i].log10_p, expected.tests[i].log10_p, 1e-7);
    }
  }
}

TEST(Routes, ThreadsChangeNothing) {
  const Dataset data = sample_table(50, 14);
  const auto numbers = [&](int threads) {
    Vector all;
    for (const TermTest& test : infer(data, {{.criterion = "aic", .threads = threads}}).tests)
      all.insert(all.end(), {test.p_value, test.lower, test.upper});
    return all;
  };
  EXPECT_GT(numbers(1).size(), 3);
  EXPECT_EQ(numbers(1), numbers(3));
}

TEST(Split, SelectsOnOnePartAndFitsTheOther) {
  for (const bool logistic : {false, true}) {
    const Dataset data = logistic ? binary(sample_table(200, 8)) : sample_table(200, 8);
    Options options{.method = "lasso", .criterion = "cv", .prescreen = 5};
    const Inference split = infer(data, {.selection = options, .selection_share = 0.7});
    EXPECT_EQ(split.selection_rows.size(), 140);
    options.weights = "part";
    ASSERT_EQ(split.selected, select(with_part(data, split, false), options).selected);
    const Selection refit = fit_on_test_rows(data, split, split.selected);
    ASSERT_FALSE(split.tests.empty());
    for (std::size_t i = 0; i < split.tests.size(); ++i)
      EXPECT_NEAR(split.tests[i].estimate, refit.coefficients[i + 1].value, 1e-8);
  }
}

TEST(Split, ALogisticTestOfOneIndicatorIsThatOfItsTable) {
  Simulation simulation(120, 5);
  const Vector exposed = cells_of(column_of(binary(sample_table(120, 2, 9)), "y"));
  simulation.add("exposed", exposed);
  const Dataset data = binary(simulation.finish(0, 1, exposed), 0.5);
  const Inference split = infer(data, {{.keep = {"exposed"}}});
  const Vector tested = cells_of(column_of(with_part(data, split, true), "part"));
  const Vector y = cells_of(column_of(data, "y"));
  Vector cells(4);
  for (int row = 0; row < 120; ++row) cells[std::lround(2 * exposed[row] + y[row])] += tested[row];
  const double log_ratio = std::log(cells[0] * cells[3] / (cells[1] * cells[2]));
  const double error = std::sqrt(1 / cells[0] + 1 / cells[1] + 1 / cells[2] + 1 / cells[3]);
  EXPECT_NEAR(split.tests[0].p_value, std::erfc(std::abs(log_ratio) / error / std::sqrt(2)), 1e-8);
  EXPECT_NEAR(split.tests[0].upper, log_ratio + 1.959963985 * error, 1e-7);
}

TEST(Split, AFactorGetsOneTest) {
  Simulation simulation(160, 2);
  simulation.add_correlated(1, 0);
  const Vector effect = simulation.add_factor("soil", 3);
  const Dataset linear = simulation.finish(1, 4, effect);
  for (const bool logistic : {false, true}) {
    const Dataset data = logistic ? binary(linear) : linear;
    const Inference split = infer(data, {{.keep = {"x1", "soil"}}, "split"});
    const double with = fit_on_test_rows(data, split, {"x1", "soil"}).rss;
    const double without = fit_on_test_rows(data, split, {"x1"}).rss;
    // On two degrees of freedom, the chi-squared and F tails are elementary.
    const double expected =
        logistic ? std::exp((with - without) / 2) : std::pow(with / without, (80 - 4) / 2.0);
    EXPECT_EQ(split.tests[1].df, 2);
    EXPECT_NEAR(split.tests[1].p_value, expected, 1e-7 * expected);
    EXPECT_TRUE(std::isnan(split.tests[1].lower));
  }
}

TEST(Split, KeepsGroupsWhole) {
  Dataset data = sample_table(80, 4);
  Vector patients(80);
  for (int row = 0; row < 80; ++row) patients[row] = row % 40;
  data.columns.push_back(Column::numbers("patient", patients));
  const auto rows = infer(data, {{.groups = "patient"}}).selection_rows;
  ASSERT_EQ(rows.size(), 40);
  for (int i = 0; i < 20; ++i) EXPECT_EQ(rows[i] + 40, rows[i + 20]);
}

TEST(Split, DividesTheObservationsOfATableOfCounts) {
  const Dataset data{{Column::numbers("dose", {0, 0, 1, 1}), Column::numbers("y", {0, 1, 0, 1}),
                      Column::numbers("n", {30'000, 10'000, 10'000, 30'000})},
                     "y"};
  for (const bool frequencies : {false, true}) {
    const Inference split = infer(data, {{.weights = "n", .frequency_weights = frequencies}});
    EXPECT_EQ(split.selected_on + split.tested_on, 80'000);
    const TermTest& test = split.tests.at(0);
    const double error = std::sqrt(2 / 15'000.0 + 2 / 5'000.0);
    EXPECT_NEAR(test.estimate, std::log(9), 4 * error);
    EXPECT_NEAR(test.upper - test.estimate, 1.96 * error, 0.04 * error);
  }
}

TEST(Split, SeparatedTestRowsGetFiniteEstimates) {
  Simulation simulation(60, 1);
  simulation.add_correlated(3, 0);
  const Inference split = infer(binary(simulation.finish(1, 1e-9)));
  EXPECT_THAT(note_of(split.notes, "separated_test_rows"), HasSubstr("Firth"));
  EXPECT_TRUE(std::isfinite(split.tests.at(0).upper));
}

TEST(Explanations, AnExactFitHasNoNumbers) {
  Simulation simulation(30, 1);
  simulation.add_correlated(4, 0.3);
  const Dataset data = simulation.finish(2, 0);
  for (const char* route : {"conditional", "split", "randomize"}) {
    const Inference inference = infer(data, {.route = route, .naive = true});
    EXPECT_THAT(note_of(inference.notes, "exact_fit"), HasSubstr("no noise"));
    EXPECT_TRUE(std::isnan(inference.tests.at(0).p_value));
    EXPECT_TRUE(std::isnan(inference.tests.at(0).p_naive_invalid));
  }
}

TEST(Explanations, ATieHasNoNumbers) {
  const Dataset data{{Column::numbers("a", {1, 1, 1, 1, -1, -1, -1, -1}),
                      Column::numbers("b", {1, 1, -1, -1, 1, 1, -1, -1}),
                      Column::numbers("y", {7, 5, 1, -1, 1, -1, -5, -7})},
                     "y"};
  for (const InferenceOptions& options :
       {InferenceOptions{.steps = 1}, InferenceOptions{{.max_size = 1}}}) {
    const Inference inference = infer(data, options);
    EXPECT_THAT(note_of(inference.notes, "tie"), HasSubstr("was a tie"));
    EXPECT_TRUE(std::isnan(inference.tests.at(0).p_value));
  }
}

TEST(Explanations, NaivePValuesComeOnlyOnRequest) {
  const Dataset data = sample_table(40, 4);
  EXPECT_TRUE(std::isnan(infer(data).tests.at(0).p_naive_invalid));
  const Inference asked = infer(data, {.naive = true});
  EXPECT_LT(asked.tests.at(0).p_naive_invalid, 0.05);
  EXPECT_THAT(note_of(asked.notes, "naive"), HasSubstr("invalid"));
}

TEST(Explanations, RefusalsNameTheCause) {
  const Dataset data = sample_table(40, 4);
  EXPECT_THAT(objection(data, {{.y = {"y", "x1"}}}), HasSubstr("one response"));
  EXPECT_THAT(objection(data, {{.criterion = "hgic2"}}), HasSubstr("no tests after"));
  EXPECT_THAT(objection(binary(data), {.sigma = 1}), HasSubstr("is for a linear model"));
  EXPECT_THAT(objection(binary(data), {.condition = "model"}), HasSubstr("is logistic"));
  EXPECT_THAT(objection(data, {{.method = "lasso"}, "conditional"}), HasSubstr("penalty"));
  EXPECT_THAT(objection(data, {.selection = {.method = "scad"}, .steps = 2}), HasSubstr("forward"));
  EXPECT_THAT(objection(data, {.sigma = 0}), HasSubstr("above 0"));
  EXPECT_THAT(objection(sample_table(3, 2), {.route = "split"}), HasSubstr("too few rows"));
}

}  // namespace
}  // namespace varsieve::testing
