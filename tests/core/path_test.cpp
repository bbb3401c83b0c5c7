#include <cmath>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/path_checks.hpp"

namespace varsieve::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

/// Tall, square and wide by turns, with unequal scales, and sometimes weights or penalty factors.
std::pair<Dataset, Options> path_problem(unsigned seed) {
  Simulation simulation(seed % 3 == 0 ? 90 : 25, seed);
  const int columns = std::array{20, 26, 200}[seed % 3];
  simulation.add_correlated(columns - 2, simulation.integer(0, 97) / 100.0);
  simulation.add("large", plus(simulation.noise(8), simulation["x1"], 3));
  simulation.add("twin", simulation["x2"]);
  Dataset data = simulation.finish(5, 1);
  Options options{.standardize = seed % 5 != 0};
  if (seed % 4 == 1) {
    Vector weights = simulation.noise();
    for (double& weight : weights) weight = 3 * std::exp(weight);
    data.columns.push_back(Column::numbers("w", weights));
    options.weights = "w";
  }
  if (seed % 4 >= 2) {
    for (int j = 0; j < columns; ++j)
      options.penalty_factors.push_back(simulation.integer(1, 8) / 4.0);
    options.penalty_factors[3] = 0;
    options.penalty_factors[5] = HUGE_VAL;
  }
  return {data, options};
}

TEST(Path, GridsMeetTheOptimalityConditions) {
  for_seeds(60, [](unsigned seed) {
    auto [data, options] = path_problem(seed);
    options.grid_size = 25;
    for (const std::string method : {"lasso", "scad", "mcp"}) {
      SCOPED_TRACE(method);
      options.method = method;
      options.l1_ratio = seed % 7 < 2 ? 0.4 : 1;
      expect_optimal(data, options);
    }
  });
}

TEST(Path, KnotsMeetTheOptimalityConditionsAndEndAtLeastSquares) {
  for_seeds(60, [](unsigned seed) {
    auto [data, options] = path_problem(seed);
    options.method = seed % 2 == 0 ? "lasso" : "lar";
    options.knots = true;
    expect_optimal(data, options, 1e-8);
    const CoefficientPath found = path(data, options);
    EXPECT_EQ(found.grid.back(), 0);
    EXPECT_LT(found.sizes.back(), data.rows());
  });
}

TEST(Path, TiesAndTwinsOfTwoLevelDesignsDerailNothing) {
  for_seeds(60, [](unsigned seed) {
    Simulation simulation(8 + seed % 4 * 4, seed);
    const Dataset data = two_level_design(simulation, seed % 5 == 0 ? 17 : 6);
    expect_optimal(data, {.method = "lasso", .knots = true}, 1e-8);
    expect_optimal(data, {.method = "lar"}, 1e-8);
    expect_optimal(data, {.method = "lasso", .grid_size = 20});
    expect_optimal(data, {.method = "scad", .grid_size = 10});
  });
}

TEST(Path, TiedEffectsEnterAtOneKnot) {
  const Dataset data = load_table(project_path("tests/data/cases/tied_design.csv"));
  EXPECT_THAT(path(data, {.y = {"y"}, .knots = true}).grid,
              Pointwise(DoubleNear(1e-12), Vector{2, 0.1, 0.05, 0}));
  for (const std::string method : {"lasso", "lar"}) {
    const CoefficientPath found = path(data, {.y = {"y"}, .method = method, .lambdas = {1}});
    EXPECT_THAT(coefficients_at(found, 0),
                Pointwise(DoubleNear(1e-12), Vector{1, -1, 1, 0, 0, 0, 0}));
  }
}

TEST(Path, TheDiabetesPathDropsAndRetakesOneTerm) {
  Names events;
  for (const PathEvent& event :
       path(load_table(project_path("examples/diabetes.csv")), {.y = {"y"}, .knots = true})
           .events) {
    events.push_back(std::string(1, event.enters ? '+' : '-') + event.term);
  }
  // Figure 1 of Efron et al. (2004).
  EXPECT_EQ(events, (Names{"+bmi", "+s5", "+bp", "+s3", "+sex", "+s6", "+s1", "+s4", "+s2", "+age",
                           "-s3", "+s3"}));
}

TEST(Path, AnyGridHasItsEvidentMeaning) {
  const auto [data, options] = path_problem(12);
  const CoefficientPath found = path(data, {.lambdas = {0.01, 100, 0, 0.01}});
  EXPECT_EQ(found.grid, (Vector{100, 0.01, 0}));
  EXPECT_EQ(found.sizes[0], 0);
  EXPECT_NEAR(found.rss[2], select(data, {.min_size = 19}).rss, 1e-9);
  EXPECT_EQ(coefficients_at(found, 2).back(), 0) << "Of two equal columns, the first is used.";
  expect_optimal(path_problem(8).first, {.lambdas = {1e-4}});
}

TEST(Path, FactorsEnterWholeWhicheverLevelComesFirst) {
  for_seeds(12, [](unsigned seed) {
    Simulation simulation(seed % 2 == 0 ? 120 : 24, seed);
    const Vector effect = simulation.add_factor("f", 4);
    simulation.add_correlated(seed % 2 == 0 ? 5 : 150, 0.7);
    simulation.add_factor("g", 3);
    const Dataset data = simulation.finish(2, 0.5, effect);
    Dataset relabelled = data;
    for (std::string& level : relabelled.columns[0].levels)
      level[1] = static_cast<char>('z' - level[1] + 'a');
    const Options options{.method = seed % 3 == 0 ? "mcp" : "lasso", .grid_size = 20};
    const CoefficientPath found = path(data, options);
    EXPECT_TRUE(found.converged);
    EXPECT_THAT(path(relabelled, options).rss,
                Pointwise(DoubleNear(1e-5 * found.rss[0]), found.rss));
    for (std::size_t point = 0; point < found.grid.size(); ++point) {
      const Vector values = coefficients_at(found, point);
      EXPECT_EQ(values[0] == 0, values[1] == 0);
    }
  });
}

TEST(Path, AFactorIsShrunkByTheLengthOfItsFit) {
  Simulation simulation(60, 1);
  const Dataset data = simulation.finish(0, 1, simulation.add_factor("f", 4));
  const double full = select(data, {.min_size = 1}).rss;
  const CoefficientPath found = path(data, {.grid_size = 2, .grid_ratio = 0.25});
  const double explained = found.rss[0] - full;
  EXPECT_NEAR(found.grid[0] * std::sqrt(3), std::sqrt(explained / 60), 1e-12);
  EXPECT_NEAR(found.rss[1], full + explained / 16, 1e-9);
}

TEST(Path, KeepsARowForEveryColumnOfTheTable) {
  Simulation simulation(30, 1);
  simulation.add("flat", Vector(30, 2.0));
  simulation.add_correlated(2, 0);
  const CoefficientPath found = path(simulation.finish(0, 1, simulation["x2"]),
                                     {.interactions = true, .penalty_factor = {"x1=0", "flat=2"}});
  EXPECT_EQ(found.coefficients.row_names, (Names{"flat", "x1", "x2", "x1:x2"}));
  EXPECT_NE(coefficients_at(found, 0)[1], 0);
  EXPECT_EQ(found.sizes[0], 1);
}

TEST(Path, SparseTablesGiveTheDenseAnswer) {
  for_seeds(12, [](unsigned seed) {
    auto [dense, options] = path_problem(seed);
    Dataset sparse = dense;
    std::vector<std::vector<int>> rows(dense.columns.size());
    std::vector<Vector> values(rows.size());
    for (std::size_t j = 0; dense.columns[j].name != "y"; ++j) {
      Vector cells = cells_of(dense.columns[j]);
      for (int row = 0; row < std::ssize(cells); ++row) {
        cells[row] = cells[row] > 0.5 ? cells[row] : 0;
        if (cells[row] != 0) rows[j].push_back(row);
        if (cells[row] != 0) values[j].push_back(cells[row]);
      }
      sparse.columns[j] =
          Column::sparse(dense.columns[j].name, cells.size(), rows[j], values[j].data());
      dense.columns[j] = Column::numbers(dense.columns[j].name, cells);
    }
    Vector y = cells_of(column_of(dense, "y"));
    y[4] = NAN;
    options.method = Names{"lasso", "lar", "dantzig", "lasso"}[seed / 3 % 4];
    options.grid_size = 15;
    const CoefficientPath expected = path(with_column(dense, "y", y), options);
    EXPECT_THAT(path(with_column(sparse, "y", y), options).rss,
                Pointwise(DoubleNear(1e-7 * expected.rss[0]), expected.rss));
    options.criterion = "cv";
    options.folds = 3;
    const double error = select(dense, options).criterion;
    EXPECT_NEAR(select(sparse, options).criterion, error, 1e-6 * error);
  });
}

TEST(Path, SaysWhenItIsCutShort) {
  const CoefficientPath found = path(path_problem(0).first, {.time_limit = 0});
  EXPECT_FALSE(found.converged);
  EXPECT_THAT(note_of(found.notes, "time_limit"), HasSubstr("ends early"));
  EXPECT_NE(note_of(path(path_problem(0).first, {.max_size = 2}).notes, "size_limit_reached"), "");
}

TEST(Path, RefusesOptionsWithoutMeaning) {
  const auto expect = [](const Options& options, const std::string& message) {
    EXPECT_THAT([&] { path(path_problem(0).first, options); },
                ::testing::ThrowsMessage<InputError>(HasSubstr(message)));
  };
  expect({.lambdas = {1, -1}}, "0 or more, not -1");
  expect({.lambdas = {NAN}}, "not NA");
  expect({.method = "scad", .concavity = 2}, "above 2");
  expect({.method = "exact"}, "cannot be \"exact\"");
  expect({.deltas = {1}}, "method=\"dantzig\"");
  expect({.penalty_factors = {1, 2}}, "has 2 values, but the table has 20 predictors");
  expect({.penalty_factor = {"x1=-1"}}, "0 or more");
  expect({.penalty_factor = {"larg=1"}}, "Did you mean \"large\"?");
}

/// The dual program bounds the objective from below, which the gap reports; this checks the primal.
void expect_feasible(const Dataset& data, const Options& options) {
  const CoefficientPath found = path(data, options);
  ASSERT_TRUE(found.converged) << found.notes.back().message;
  EXPECT_EQ(found.grid.back(), 0);
  for (std::size_t point = 0; point < found.grid.size(); ++point) {
    const StandardFit fit = standard_fit(data, options, found, point);
    for (std::size_t j = 0; j < fit.gradient.size(); ++j) {
      const double factor = options.penalty_factors.empty() ? 1 : options.penalty_factors[j];
      if (std::isinf(factor)) continue;
      ASSERT_LE(std::abs(fit.gradient[j]) * data.rows(),
                found.grid[point] * factor + 1e-7 * found.grid[0]);
    }
  }
}

TEST(Dantzig, IsFeasibleWithNoGapEvenWhenDegenerate) {
  for_seeds(60, [](unsigned seed) {
    auto [data, options] = path_problem(seed);
    options.method = "dantzig";
    expect_feasible(data, options);
    Simulation simulation(8 + seed % 5 * 4, seed);
    expect_feasible(two_level_design(simulation, 5 + static_cast<int>(seed % 7)),
                    {.method = "dantzig"});
  });
}

TEST(Dantzig, ConvergesOnWideCorrelatedColumns) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Simulation simulation(40 + seed % 40, seed);
    simulation.add_correlated(simulation.integer(40, 150), 0.95);
    EXPECT_TRUE(path(simulation.finish(2, 1), {.method = "dantzig"}).converged) << seed;
  }
}

}  // namespace
}  // namespace varsieve::testing
