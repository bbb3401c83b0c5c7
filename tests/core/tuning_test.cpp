#include <cmath>

#include <gmock/gmock.h>

#include "support/path_checks.hpp"
#include "tuning/cross_validation.hpp"

namespace varsieve::testing {
namespace {

using ::testing::HasSubstr;

Dataset with_signal(int rows, int columns, unsigned seed) {
  Simulation simulation(rows, seed);
  simulation.add_correlated(columns, 0.4);
  return simulation.finish(0, 1,
                           plus(plus(simulation["x2"], simulation["x2"]), simulation["x5"], -1.5));
}

/// Cross-validates one fixed setting the plain way: select on each training part, and predict.
double error_by_hand(const Dataset& data, const Options& dealing, const Options& setting) {
  Job job;
  const Folds folds(Design(data, dealing, job), dealing, job);
  const Vector y = cells_of(column_of(data, "y"));
  const Vector weights = setting.weights ? cells_of(column_of(data, "w")) : Vector(y.size(), 1.0);
  double squares = 0;
  double total = 0;
  for (int run = 0; run < folds.repeats() * folds.count(); ++run) {
    const std::vector<int> fold_of = folds.deal(run / folds.count());
    Vector known = y;
    for (std::size_t row = 0; row < y.size(); ++row)
      known[row] = fold_of[row] == run % folds.count() ? NAN : y[row];
    const Vector predicted =
        predict(select(with_column(data, "y", known), setting).model, data).values;
    for (std::size_t row = 0; row < y.size(); ++row) {
      if (!std::isnan(known[row])) continue;
      squares += weights[row] * std::pow(y[row] - predicted[row], 2);
      total += weights[row];
    }
  }
  return squares / total;
}

TEST(CrossValidation, EqualsRefittingEveryFoldByHand) {
  for_seeds(16, [](unsigned seed) {
    // Enough rows for the route by moments; fewer; and wide.
    Simulation simulation(std::array{400, 60, 40}[seed % 3], seed);
    simulation.add_correlated(seed % 3 == 2 ? 150 : 8, 0.5);
    Dataset data = simulation.finish(3, 1, simulation.add_factor("f", 3));
    Options setting{.method = seed % 4 < 2 ? "lasso" : "lar",
                    .max_size = 30,
                    .coefficients = seed % 2 == 0 ? "penalized" : "refit"};
    if (seed % 5 < 2) {
      Vector weights = simulation.noise(0.3);
      for (double& weight : weights) weight = 4 * std::exp(weight);
      data.columns.push_back(Column::numbers("w", weights));
      setting.weights = "w";
    }
    Options options = setting;
    options.criterion = "cv";
    options.lambdas = {0.8, 0.5, 0.3};
    options.folds = 4;
    options.repeats = 2;
    const Selection found = select(data, options);
    ASSERT_EQ(found.cv.size(), 3);
    for (const CvPoint& point : found.cv) {
      setting.lambdas = {*point.tuning.lambda};
      EXPECT_NEAR(point.error, error_by_hand(data, options, setting), 1e-6 * point.error);
    }
  });
}

TEST(CrossValidation, ChoosesTheSizeOfASubsetOrTheLevelsOfItsTests) {
  const Dataset data = with_signal(50, 8, 1);
  const Options sizes{.criterion = "cv", .folds = 5};
  const Selection found = select(data, sizes);
  EXPECT_FALSE(found.proved_best);
  EXPECT_NEAR(found.cv.at(3).error, error_by_hand(data, sizes, {.min_size = 3, .max_size = 3}),
              1e-10);

  const Options tests{.method = "stepwise",
                      .criterion = "cv",
                      .preset = "screening",
                      .resample = "loo",
                      .test_share = 0.1};
  const Selection tuned = select(data, tests);
  ASSERT_EQ(tuned.cv.size(), 6);
  EXPECT_NEAR(tuned.cv.back().error,
              error_by_hand(data, tests, {.method = "stepwise", .alpha_in = {0.15}}), 1e-10);
}

TEST(CrossValidation, TheOneStandardErrorRuleTakesTheLargestPenaltyWithinIt) {
  const Dataset data = with_signal(80, 30, 2);
  const Selection least = select(data, {.method = "lasso", .criterion = "cv", .threads = 1});
  const Selection simple =
      select(data, {.method = "lasso", .criterion = "cv", .cv_rule = "1se", .threads = 3});
  const auto best = std::min_element(least.cv.begin(), least.cv.end(),
                                     [](auto& a, auto& b) { return a.error < b.error; });
  const auto first = std::find_if(least.cv.begin(), least.cv.end(), [&](auto& point) {
    return point.error <= best->error + best->se;
  });
  EXPECT_EQ(least.criterion, best->error);
  EXPECT_EQ(simple.criterion, first->error);
  EXPECT_GT(simple.tuning.lambda, least.tuning.lambda);
}

TEST(CrossValidation, ScoresALevelThatOnlyOneRowHas) {
  for (const int rows : {45, 700}) {
    Dataset data = with_signal(rows, 5, 3);
    Names levels(rows, "common");
    std::fill_n(levels.begin(), rows / 2, "usual");
    levels[7] = "rare";
    data.columns.push_back(Column::text("line", levels));
    for (const std::string method : {"lasso", "exact", "dantzig"}) {
      EXPECT_LT(select(data, {.method = method, .criterion = "cv", .keep = {"line"}}).criterion, 3)
          << method;
    }
  }
  EXPECT_THAT(refusal(with_signal(8, 5, 1), {.method = "lasso", .criterion = "cv"}),
              HasSubstr("8 rows cannot make 10 folds"));
}

TEST(SelectOnPath, ReportsTheRefitOrThePenalisedFit) {
  const Dataset data = with_signal(60, 300, 4);
  for (const std::string method : {"lar", "lasso", "scad", "mcp", "dantzig"}) {
    const Selection refit = select(data, {.method = method});
    EXPECT_EQ(refit.selected, (Names{"x2", "x5"})) << method;
    EXPECT_FALSE(refit.penalized || refit.proved_best);
    EXPECT_NEAR(refit.rss, select(data, {.keep = {"x2", "x5"}, .max_size = 2}).rss, 1e-9);
  }
  const Selection shrunk = select(data, {.method = "lasso", .coefficients = "penalized"});
  const CoefficientPath there = path(data, {.lambdas = {*shrunk.tuning.lambda}});
  EXPECT_TRUE(shrunk.penalized);
  EXPECT_NEAR(shrunk.rss, there.rss[0], 1e-9);
  EXPECT_NEAR(shrunk.coefficients[1].value, there.coefficients.values[0], 1e-9);
}

TEST(SelectOnPath, NamesTheTwinOfASelectedColumn) {
  Dataset data = with_signal(40, 6, 1);
  data.columns.push_back(
      Column::numbers("copy", plus(Vector(40, 5), cells_of(data.columns[1]), -2)));
  for (const std::string method : {"lasso", "lar", "scad", "dantzig"}) {
    const Selection found = select(data, {.method = method});
    EXPECT_EQ(found.selected, (Names{"x2", "x5"})) << method;
    EXPECT_THAT(note_of(found.notes, "duplicate"), HasSubstr("\"copy\" (same as \"x2\")"));
  }
}

Dataset noise_experiment(unsigned seed) {
  Simulation simulation(12, seed);
  const Dataset design = two_level_design(simulation, 7);
  return with_column(design, "y", simulation.noise());
}

TEST(GaussDantzig, SeldomSelectsFromNoiseByDefault) {
  int checked = 0;
  int unchecked = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    const Selection found = select(noise_experiment(seed), {.method = "dantzig"});
    const Selection plain =
        select(noise_experiment(seed), {.method = "dantzig", .criterion = "maic"});
    checked += found.selected.empty() ? 0 : 1;
    unchecked += plain.selected.empty() ? 0 : 1;
    if (note_of(found.notes, "not_beyond_chance").empty()) continue;
    EXPECT_EQ(found.top.at(1).terms, plain.selected);
  }
  EXPECT_LE(checked, 9);  // A tenth is expected.
  EXPECT_GE(unchecked, 35);
}

TEST(GaussDantzig, DoesNotDependOnTheUnitsOfTheResponse) {
  const Dataset data = with_signal(20, 30, 1);
  const Dataset small =
      with_column(data, "y", plus(Vector(20), cells_of(column_of(data, "y")), 1e-7));
  EXPECT_EQ(select(small, {.method = "dantzig"}).selected,
            select(data, {.method = "dantzig"}).selected);
  EXPECT_EQ(select(small, {.method = "dantzig", .preset = "screening"}).selected, Names{});
}

TEST(Prescreen, KeepsTheTermsThatFitBestAlone) {
  const Dataset data = with_signal(40, 30, 3);
  Names best_alone;
  for (const RankedModel& model : select(data, {.min_size = 1, .max_size = 1, .top = 6}).top)
    best_alone.push_back(model.terms[0]);
  EXPECT_THAT(select(data, {.prescreen = 6, .min_size = 6}).selected,
              ::testing::UnorderedElementsAreArray(best_alone));
}

TEST(Prescreen, IsRerunInsideEachFold) {
  Simulation simulation(24, 1);
  simulation.add_correlated(60, 0);
  const Dataset data = simulation.finish(0, 1);
  // The screen's one term is the term that forward selection takes first from all of them.
  const Selection plain =
      select(data, {.method = "forward", .criterion = "cv", .max_size = 1, .resample = "loo"});
  const Selection screened = select(data, {.criterion = "cv", .prescreen = 1, .resample = "loo"});
  EXPECT_NEAR(screened.cv.at(1).error, plain.cv.at(1).error, 1e-10);
  const Selection lasso = select(
      data,
      {.method = "lasso", .criterion = "cv", .prescreen = 1, .lambdas = {0}, .resample = "loo"});
  EXPECT_NEAR(lasso.cv.at(0).error, plain.cv.at(1).error, 1e-6);
}

// Each row is there four times, so folds that split a group would reward fitting its noise.
TEST(CrossValidation, GroupsStopCopiesFromLeaking) {
  const Dataset once = with_signal(25, 15, 4);
  Dataset data{.response = "y"};
  Vector groups(100);
  for (const Column& column : once.columns) {
    Vector cells(100);
    for (int row = 0; row < 100; ++row)
      cells[row] = column[static_cast<std::size_t>(groups[row] = row % 25)];
    data.columns.push_back(Column::numbers(column.name, cells));
  }
  data.columns.push_back(Column::numbers("group", groups));
  const Options plain{.method = "forward", .criterion = "cv", .max_size = 8, .resample = "loo"};
  Options grouped = plain;
  grouped.groups = "group";
  EXPECT_NEAR(select(data, grouped).cv.at(2).error, select(once, plain).cv.at(2).error, 1e-10);
}

}  // namespace
}  // namespace varsieve::testing
