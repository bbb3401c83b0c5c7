#include <set>

#include "base/csv.hpp"
#include "experiments/designs/hadamard.hpp"
#include "experiments/run_sheets.hpp"
#include "numeric/kernels.hpp"

namespace varsieve::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::StartsWith;

/// The largest log determinant over every multiset of runs that extends `rows`.
double best_by_enumeration(Rows rows, int factors, int runs, bool pairs, double ridge = 0) {
  const std::function<double(int)> extend = [&](int first) {
    if (std::ssize(rows) == runs) return log_det_by_elimination(rows, pairs, ridge);
    double best = -HUGE_VAL;
    for (int run = first; run < 1 << factors; ++run) {
      rows.emplace_back();
      for (int j = 0; j < factors; ++j) rows.back().push_back((run >> j & 1) * 2 - 1);
      best = std::max(best, extend(run));
      rows.pop_back();
    }
    return best;
  };
  return extend(0);
}

TEST(Designs, BothSearchesFindTheOptimumOfEnumerationAndRespectTheBound) {
  for (const bool pairs : {false, true}) {
    for (int runs = pairs ? 7 : 4; runs <= (pairs ? 9 : 7); ++runs) {
      const double best = best_by_enumeration({}, 3, runs, pairs);
      for (const char* algorithm : {"exchange", "coordinate"}) {
        const auto found =
            design({.factors = 3, .runs = runs, .interactions = pairs, .algorithm = algorithm});
        EXPECT_NEAR(found.log_det, best, 1e-9) << runs << algorithm;
        EXPECT_GE(found.bound, best - 1e-9);
        EXPECT_TRUE(pairs || found.proved_best);
      }
    }
  }
  const auto bayesian =
      design({.factors = 4, .runs = 4, .optimality = "bayes", .prior_variance = 2});
  EXPECT_NEAR(bayesian.log_det, best_by_enumeration({}, 4, 4, false, 0.5), 1e-9);
}

TEST(Designs, ReportWhatTheirRunsShow) {
  for_seeds(30, [](unsigned seed) {
    Simulation random(1, seed);
    const int factors = random.integer(1, 8);
    const bool pairs = random.integer(0, 1) == 1;
    const bool bayes = random.integer(0, 3) == 0;
    const int parameters = 1 + factors + (pairs ? factors * (factors - 1) / 2 : 0);
    const int runs = bayes ? random.integer(2, 20) : parameters + random.integer(0, 5);
    DesignOptions options{.factors = factors,
                          .runs = runs,
                          .interactions = pairs,
                          .optimality = bayes ? "bayes" : "d",
                          .starts = 3,
                          .seed = int(seed),
                          .threads = 1};
    options.algorithm = Names{"auto", "coordinate", "exchange"}[seed % 3];
    if (seed % 6 == 2) options.exchange_size = random.integer(1, runs);
    const ExperimentDesign found = design(options);
    const Rows rows = numbers_in(found.runs);
    ASSERT_EQ(rows.size(), runs);
    EXPECT_NEAR(found.log_det, log_det_by_elimination(rows, pairs, bayes ? 0.2 : 0), 1e-8);
    EXPECT_NEAR(found.d_efficiency,
                std::exp(log_det_by_elimination(rows, pairs) / parameters) / runs, 1e-8);
    EXPECT_LE(found.log_det, found.bound + 1e-8);
    options.threads = 3;
    EXPECT_EQ(numbers_in(design(options).runs), rows);
  });
}

TEST(Designs, NoSwitchOfOneLevelImprovesCoordinateExchange) {
  const auto found = design(
      {.factors = 6, .runs = 25, .interactions = true, .algorithm = "coordinate", .starts = 1});
  Rows rows = numbers_in(found.runs);
  for (Vector& row : rows) {
    for (double& level : row) {
      level = -level;
      EXPECT_LE(log_det_by_elimination(rows, true), found.log_det + 1e-7);
      level = -level;
    }
  }
}

TEST(Designs, PlackettBurmanColumnsAreBalancedAndOrthogonal) {
  for (int runs = 4; runs <= 112; runs += 4) {
    const std::optional<Matrix> levels = plackett_burman(runs);
    ASSERT_EQ(levels.has_value(), runs != 92) << runs;
    const Vector ones(runs, 1);
    for (int j = 0; levels && j < runs - 1; ++j) {
      ASSERT_EQ(dot(levels->col(j), ones.data(), runs), 0) << runs;
      for (int i = 0; i <= j; ++i)
        ASSERT_EQ(dot(levels->col(i), levels->col(j), runs), i == j ? runs : 0) << runs;
    }
  }
}

TEST(Designs, FractionsHaveTheHighestKnownResolution) {
  const std::vector<std::array<int, 3>> known{
      {3, 4, 3},  {4, 8, 4},   {7, 8, 3},  {5, 16, 5}, {6, 16, 4},   {8, 16, 4},  {15, 16, 3},
      {6, 32, 6}, {16, 32, 4}, {7, 64, 7}, {8, 64, 5}, {11, 128, 5}, {17, 256, 5}};
  for (const auto [factors, runs, resolution] : known) {
    const auto found = design({.factors = factors, .runs = runs, .interactions = resolution > 4});
    EXPECT_EQ(found.resolution, resolution) << factors << " in " << runs;
    EXPECT_NEAR(log_det_by_elimination(numbers_in(found.runs), resolution > 4),
                found.parameters * std::log(runs), 1e-8);
    EXPECT_EQ(found.aliasing.aliases.empty(), resolution > 4);
  }
}

TEST(Designs, AliasesAreThoseOfTheTextbookHalfFraction) {
  const auto found = design({.factor = {"A", "B", "C", "D"}, .runs = 8});
  EXPECT_THAT(found.generators, ElementsAre("D = A:B:C"));
  EXPECT_THAT(found.aliasing.aliases,
              ElementsAre(Names{"A:B", "C:D"}, Names{"A:C", "B:D"}, Names{"A:D", "B:C"}));
  EXPECT_NEAR(found.precision[0].standard_error, std::sqrt(1.0 / 8), 1e-12);
  EXPECT_NEAR(design({.factors = 11, .runs = 12}).aliasing.correlations[1].largest, 1.0 / 3, 1e-12);
}

TEST(Designs, NamedEffectsGetAnOrthogonalFractionIfOneFits) {
  const auto found =
      design({.factor = {"A", "B", "C", "D", "E"}, .runs = 8, .interaction = {"A:B", "C:A"}});
  EXPECT_EQ(found.d_efficiency, 1);
  EXPECT_EQ(found.precision.back().effect, "A:C");
  const auto listed =
      design({.factors = 9, .runs = 7, .effect = {"x1", "x2:x3", "x4:x5", "x6:x7", "x8:x9"}});
  EXPECT_EQ(listed.parameters, 6);
  EXPECT_NEAR(listed.log_det, design({.factors = 5, .runs = 7}).log_det, 1e-9);
}

TEST(Designs, SupersaturatedColumnsAreBalancedAndDistinct) {
  for (const auto& [runs, factors] : {std::pair(6, 10), {8, 35}, {10, 14}, {16, 30}, {12, 7}}) {
    const auto found = design({.factors = factors, .runs = runs, .optimality = "es2", .starts = 2});
    const Rows rows = numbers_in(found.runs);
    double squares = 0;
    for (int a = 0; a < factors; ++a) {
      for (int b = -1; b < a; ++b) {
        double product = 0;
        for (const Vector& row : rows) product += row[a] * (b < 0 ? 1 : row[b]);
        EXPECT_LT(std::abs(product), b < 0 ? 1 : runs);
        squares += product * product;
      }
    }
    EXPECT_DOUBLE_EQ(found.es2.value_or(-1), squares / (factors * (factors - 1) / 2.0));
    EXPECT_GE(found.es2, found.bound - 1e-9);
  }
}

TEST(Designs, AugmentingKeepsTheRunsMadeAndTheirResults) {
  const Dataset made = parse_csv("a,b,c,y\n10,x,1,4.5\n20,y,1,3\n10,y,0,2\n20,x,0,7\n20,x,0,8\n");
  DesignOptions options{.ignore = {"y"}, .runs = 9, .interactions = true};
  const auto found = design(options, {.existing = made});
  EXPECT_THAT(to_csv(found.runs), StartsWith("a,b,c,y\n10,x,1,4.5\n20,y,1,3\n10,y,0,2\n"));
  EXPECT_TRUE(found.runs.rows[8][3].is_null());
  const Rows coded{{-1, -1, 1}, {1, 1, 1}, {-1, 1, -1}, {1, -1, -1}, {1, -1, -1}};
  EXPECT_NEAR(found.log_det, best_by_enumeration(coded, 3, 9, true), 1e-9);
  options.runs = 7;  // One of the five runs repeats another.
  EXPECT_THAT([&] { design(options, {.existing = made}); }, is_refused_with("at least 8 runs"));
  EXPECT_THAT([&] { design({.runs = 9}, {.existing = made}); }, is_refused_with("ignore"));
}

TEST(Designs, ChooseOnlyAmongTheCandidates) {
  const Dataset candidates = parse_csv("id,a,b\np,0,0\nq,0,4\nr,1,2\ns,2,0\nt,1,1\nu,0.1,3\n");
  const auto ids = [&](const DesignOptions& options) {
    std::multiset<std::string> chosen;
    for (const List& row : design(options, {.candidates = candidates}).runs.rows)
      chosen.insert(row[2].text());
    return chosen;
  };
  EXPECT_THAT(ids({.ignore = {"id"}, .runs = 6}), ElementsAre("p", "p", "q", "q", "s", "s"));
  EXPECT_THAT(ids({.ignore = {"id"}, .runs = 6, .distinct = true}),
              ElementsAre("p", "q", "r", "s", "t", "u"));
  const Dataset line = parse_csv("a,b\n0,0\n1,1\n2,2\n");
  EXPECT_THAT([&] { design({.runs = 4}, {.candidates = line}); },
              is_refused_with("can tell \"b\""));
}

TEST(Designs, TheSheetGoesBackIntoSelectWithItsNames) {
  const auto found = design({.factor = {"=cost=5,9", "a,\"b\"=-0.5,2", "@lid=-off,+on"},
                             .runs = 16,
                             .interactions = true});
  const std::string csv = to_csv(found.runs);
  EXPECT_THAT(csv, StartsWith("'=cost,\"a,\"\"b\"\"\",'@lid\n"));
  Dataset data = parse_csv(csv);
  Vector y = Simulation(16, 1).noise(0.01);
  for (int run = 0; run < 16; ++run)
    y[run] += (data.columns[0][run] - 7) * (data.columns[1][run] - 0.75);
  data.columns.push_back(Column::numbers("y", y));
  EXPECT_THAT(data.columns[2].levels, Contains("+on"));
  EXPECT_THAT(select(data, {.y = {"y"}, .interactions = true, .max_size = 1}).selected,
              ElementsAre("=cost:a,\"b\""));
  for (const std::string text : {"=a", "'=a", "''-", "'", "it's", "a=b"})
    EXPECT_EQ(without_guard(csv_cell(text)), text);
}

TEST(Designs, ThreeLevelsInRealUnitsSplitIntoLinearAndQuadraticParts) {
  Dataset data = parse_csv("a,b\n10,1\n20,1\n30,1\n10,2\n20,2\n30,2\n10,3\n20,3\n30,3\n");
  Vector y = Simulation(9, 1).noise(1e-3);
  for (int run = 0; run < 9; ++run) y[run] += (run % 3 == 1 ? -2 : 1) + (data.columns[1][run] - 2);
  data.columns.push_back(Column::numbers("y", y));
  const Selection found = select(data, {.y = {"y"}, .split_three_levels = true, .max_size = 2});
  EXPECT_THAT(found.selected, ElementsAre("a.Q", "b.L"));
  EXPECT_NEAR(found.coefficients.at(1).value, std::sqrt(2.0), 0.01);
  EXPECT_NEAR(found.coefficients.at(2).value, 1 / std::sqrt(1.5), 0.01);
}

TEST(Designs, ImpossibleRequestsAreRefusedWithTheRemedy) {
  const std::vector<std::pair<DesignOptions, std::string>> cases{
      {{.factors = 7, .runs = 20, .interactions = true}, "at least 29 runs"},
      {{.factors = 11, .runs = 6, .optimality = "es2"}, "at least 8 runs"},
      {{.factors = 11, .runs = 7, .optimality = "es2"}, "even"},
      {{.factors = 7, .runs = 32, .interactions = true, .algorithm = "orthogonal"},
       "No orthogonal"},
      {{.factors = 40, .runs = 50, .algorithm = "exchange"}, "cannot hold"},
      {{.factors = 100, .interactions = true}, "the limit is"},
      {{.factor = {"a", "a"}}, "Two factors"},
      {{.factor = {"a=1,1"}}, "cannot have the levels"},
      {{.factor = {"a=1,2,3"}}, "gives 3"},
      {{.factors = 2, .interaction = {"x1:x3"}}, "no factor \"x3\""},
      {{.factors = 2, .effect = {"x1"}}, "none of the effects"},
      {{}, "how many factors"}};
  for (const auto& one : cases)
    EXPECT_THAT([&] { design(one.first); }, is_refused_with(one.second));
}

TEST(Designs, AStoppedSearchStillGivesAnEstimableDesignAndSaysSo) {
  const auto found = design({.factors = 14, .runs = 112, .interactions = true, .time_limit = 0});
  EXPECT_NE(note_of(found.notes, "stopped"), "");
  EXPECT_NEAR(found.log_det, log_det_by_elimination(numbers_in(found.runs), true), 1e-7);
}

}  // namespace
}  // namespace varsieve::testing
