#include <sstream>

#include "agreement.hpp"
#include "base/constants.hpp"
#include "base/fold_dealer.hpp"
#include "base/text.hpp"
#include "support/files.hpp"

namespace varsieve::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Column text_column(const std::string& name, int rows, const std::function<std::string(int)>& cell) {
  Names cells;
  for (int row = 0; row < rows; ++row) cells.push_back(cell(row));
  return Column::text(name, cells);
}

/// With late and respelled levels, gaps, weights, and columns that are useless at first or always.
Dataset awkward_table(unsigned seed, int rows = 400) {
  Simulation simulation(rows, seed);
  simulation.add_correlated(3, 0.6);
  Vector effect = simulation.add_factor("soil", 3);
  Vector size = simulation.noise(), flag(rows), weight(rows), gappy = simulation.noise();
  Vector late = simulation.noise(), steady(rows, 7);
  for (int row = 0; row < rows; ++row) {
    size[row] = std::exp(size[row]);
    flag[row] = simulation.integer(0, 1) * 5 + 2;
    weight[row] = row % 37 == 5 ? 0 : simulation.integer(1, 4);
    if (row % 23 == 7) gappy[row] = not_a_number;
    if (row < 60) late[row] = row % 2 == 0 ? not_a_number : 1;
    if (row % 3 == 0) steady[row] = not_a_number;
    effect[row] += (row > 300 && row % 4 == 0 ? 2 : 0) + flag[row] * std::log(size[row]) / 3;
  }
  for (const auto& [name, cells] :
       std::vector<std::pair<std::string, Vector>>{{"size", size}, {"flag", flag}, {"w", weight}})
    simulation.add(name, cells);
  Dataset data = simulation.finish(2, 1, effect);
  data.columns.insert(
      data.columns.end(),
      {Column::numbers("gappy", gappy), Column::numbers("late", late),
       Column::numbers("steady", steady), Column::numbers("blank", Vector(rows, not_a_number)),
       text_column("id", rows, [](int row) { return row == 9 ? "" : concat("case", row); }),
       text_column("town", rows, [](int row) {
         if (row == 7) return "lost";
         return row > 300 && row % 4 == 0 ? "bay"
                : row % 9 == 0            ? "York"
                : row % 2                 ? "york"
                                          : "ely";
       })});
  return data;
}

TEST(Summary, GivesTheAnswerOfTheRowsForEveryKindOfRequest) {
  const std::vector<Options> requests{
      {},
      {.weights = "w", .all_sizes = true},
      {.method = "stepwise", .weights = "w", .frequency_weights = true},
      {.ignore = {"gappy", "late", "x3"}, .log = {"size"}, .interactions = true, .max_size = 5},
      {.method = "forward", .categorical = {"w"}, .interaction = {"soil:town"}, .squares = true},
      {.method = "lasso", .weights = "w", .prescreen = 5},
      {.method = "tabu", .keep = {"x1:flag"}, .starts = 3},
      {.method = "dantzig"},
      {.y = {"y", "x1"}},
      {.method = "lasso", .criterion = "cv", .weights = "w", .grid_size = 20, .seed = 4},
      {.method = "forward", .criterion = "cv", .interaction = {"x1:x2"}, .folds = 4, .repeats = 2}};
  for_seeds(2, [&](unsigned seed) {
    const Dataset data = awkward_table(seed);
    for (const Options& options : requests) {
      SCOPED_TRACE(&options - requests.data());
      const Selection wanted = select(data, options);
      for (const std::size_t rows : {7, 150})
        expect_same(select(in_chunks(data, options, rows), options), wanted, 1e-6);
    }
  });
}

TEST(Summary, FollowsThePathOfTheRows) {
  const Dataset data = awkward_table(3);
  for (const Options& options : {Options{.weights = "w"}, Options{.knots = true}}) {
    const CoefficientPath wanted = path(data, options);
    const CoefficientPath found = path(in_chunks(data, options, 90), options);
    EXPECT_EQ(found.coefficients.row_names, wanted.coefficients.row_names);
    ASSERT_EQ(found.coefficients.rows, wanted.coefficients.rows);
    for (std::size_t i = 0; i < wanted.rss.size(); ++i) {
      expect_close(found.grid[i], wanted.grid[i]);
      expect_close(found.rss[i], wanted.rss[i], 1e-6);
    }
  }
}

TEST(Summary, MergesInAnyOrderAndSurvivesBeingSaved) {
  const Dataset data = awkward_table(5);
  const Options options{.criterion = "cv", .weights = "w", .interaction = {"x1:town"}};
  Summary whole(SummaryOptions::serving(options));
  for (const std::size_t first : {350, 0, 200, 50, 300, 100, 250, 150}) {
    Summary part(SummaryOptions::serving(options));
    part.add(slice(data, first, 50), {}, first);
    std::istringstream file(io::to_json(part.to_value()));
    whole.merge(Summary::from_value(io::parse_json(file)));
  }
  EXPECT_EQ(whole.rows(), data.rows());
  expect_same(select(whole, {.criterion = "cv"}), select(data, options));
}

TEST(Summary, AgreesWithTheRowsOnTheAwkwardCases) {
  for (const char* name : {"constant_column", "duplicate_column", "factor_whole", "huge_offset",
                           "missing_rows", "no_signal", "perfect_fit", "rare_level", "wide"}) {
    SCOPED_TRACE(name);
    const Dataset data = load_table(project_path(concat("tests/data/cases/", name, ".csv")));
    const Options options{.y = {"y"}};
    expect_same(select(in_chunks(data, options, 4), options), select(data, options), 1e-6);
  }
}

TEST(Summary, MatchesLongleysCertifiedCoefficientsToTenDigits) {
  const Vector certified{-3482258.63459582, 15.0618722713733,  -0.358191792925910e-01,
                         -2.02022980381683, -1.03322686717359, -0.511041056535807e-01,
                         1829.15146461355};
  Dataset data = load_table(project_path("tests/data/cases/longley.csv"));
  for (const std::size_t rows : {1, 3, 16}) {
    const Options options{.y = {"y"}, .min_size = 6};
    const Selection found = select(in_chunks(data, options, rows), options);
    for (std::size_t i = 0; i < certified.size(); ++i)
      EXPECT_NEAR(found.coefficients[i].value / certified[i], 1, 1e-10);
  }
}

TEST(Summary, KeepsItsDigitsUnderHugeOffsetsAndNearDependence) {
  Simulation simulation(3000, 1);
  const Vector base = simulation.noise();
  const Vector nudge = simulation.noise(1e-6);
  simulation.add("a", base);
  simulation.add("b", plus(base, nudge));
  simulation.add("clock", plus(Vector(3000, 1e9), simulation.noise(30)));
  simulation.add("tiny", simulation.noise(1e-120));
  const Dataset data = simulation.finish(
      0, 0.1, plus(plus(simulation["clock"], nudge, 1e6), simulation["tiny"], 1e120));
  const Selection wanted = select(data);
  EXPECT_EQ(wanted.selected.size(), 4);
  expect_same(select(in_chunks(data, {}, 700)), wanted, 1e-6);
}

TEST(Summary, DoesNotDependOnTheThreads) {
  const Dataset data = awkward_table(2, 3000);
  const auto saved = [&](int threads) {
    return io::to_json(in_chunks(data, {.criterion = "cv", .threads = threads}, 1000).to_value());
  };
  EXPECT_EQ(saved(1), saved(3));
}

TEST(Summary, SaysWhatNeedsTheRows) {
  const Dataset data = awkward_table(1);
  const Summary summary = in_chunks(data, {}, 400);
  EXPECT_THROW(select(in_chunks(binary(data), {}, 100)), RowsNeeded);
  EXPECT_THROW(select(summary, {.criterion = "cv", .resample = "loo"}), RowsNeeded);
  for (const auto& [options, cause] : std::vector<std::pair<Options, std::string>>{
           {{.criterion = "cv"}, "folds"},
           {{.weights = "w"}, "weights"},
           {{.log = {"size"}}, "without log(size)"},
           {{.interaction = {"x1:x2"}}, "without x1:x2"},
           {{.categorical = {"flag"}}, "without flag as a factor"}}) {
    const Options& asked = options;
    EXPECT_THAT([&] { select(summary, asked); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST(Summary, IsUnchangedByAChunkThatItRefuses) {
  const Dataset data = awkward_table(1);
  Summary summary = in_chunks(data, {}, 400);
  const std::string before = io::to_json(summary.to_value());
  Dataset stray = data;
  stray.columns[0] = text_column("x1", 400, [](int row) { return row == 4 ? "?" : concat(row); });
  EXPECT_THAT([&] { summary.add(stray); }, ThrowsMessage<InputError>(HasSubstr("row 5")));
  stray.columns.pop_back();
  EXPECT_THAT([&] { summary.add(stray); }, ThrowsMessage<InputError>(HasSubstr("town")));
  EXPECT_THAT([&] { summary.merge(in_chunks(data, {.weights = "w"}, 400)); },
              ThrowsMessage<InputError>(HasSubstr("weights")));
  EXPECT_EQ(io::to_json(summary.to_value()), before);
}

TEST(DealRows, IsBalancedAndTheSameFromAnyFirstRow) {
  const std::vector<int> all = deal_rows(0, 103, 5, 1, 0);
  for (int fold = 0; fold < 5; ++fold) EXPECT_NEAR(std::ranges::count(all, fold), 20.5, 0.5);
  EXPECT_EQ(deal_rows(42, 61, 5, 1, 0), std::vector(all.begin() + 42, all.end()));
  EXPECT_NE(deal_rows(0, 103, 5, 2, 0), all);
  EXPECT_NE(deal_rows(0, 103, 5, 1, 1), all);
}

}  // namespace
}  // namespace varsieve::testing
