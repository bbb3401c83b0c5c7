#include <cmath>

#include <gmock/gmock.h>

#include "support/assessments.hpp"
#include "support/simulation.hpp"

namespace varsieve::testing {
namespace {

/// Each class at each of twelve settings, of which `a` moves the odds.
struct CountTable {
  explicit CountTable(int per_setting) {
    Vector a;
    Vector b;
    Vector y;
    for (int row = 0; row < 24; ++row) {
      a.push_back(row / 2 % 3);
      b.push_back(std::floor(row / 6.0));
      y.push_back(row % 2);
      const double chance = 0.2 + 0.3 * a.back();
      counts.push_back(static_cast<int>(per_setting * (row % 2 == 1 ? chance : 1 - chance)) +
                       row % 5);
    }
    cells = {{Column::numbers("a", a), Column::numbers("b", b), Column::numbers("y", y)}, "y"};
    weighted = with_added(cells, "w", Vector(counts.begin(), counts.end()));
  }

  std::vector<int> counts;
  Dataset cells;
  Dataset weighted;
};

Options counted(Options options) {
  options.weights = "w";
  options.frequency_weights = true;
  return options;
}

TEST(CountTable, IsAssessedAsItsObservationsAre) {
  const CountTable table(20);
  for (const std::string resample : {"cv", "bootstrap"}) {
    AssessmentOptions options{
        .method = {"auto", "lasso criterion=cv"}, .resample = resample, .repeats = 2};
    const Assessment expected = assess(repeated(table.cells, table.counts), options);
    options.selection = counted({});
    const Assessment found = assess(table.weighted, options);
    ASSERT_EQ(found.estimates.size(), expected.estimates.size());
    for (std::size_t i = 0; i < found.estimates.size(); ++i)
      EXPECT_NEAR(found.estimates[i].value, expected.estimates[i].value, 1e-6);
  }
}

TEST(CountTable, IsTunedAsItsObservationsAre) {
  const CountTable table(20);
  for (const Options& options :
       {Options{.method = "lasso", .criterion = "cv"},
        Options{.method = "lasso", .criterion = "cv", .family = "gaussian"},
        Options{.criterion = "cv", .family = "gaussian", .prescreen = 1}}) {
    const Selection expected = select(repeated(table.cells, table.counts), options);
    const Selection found = select(table.weighted, counted(options));
    EXPECT_THAT(found.selected, ::testing::Contains("a"));
    EXPECT_EQ(found.selected, expected.selected);
    EXPECT_NEAR(found.criterion, expected.criterion, 1e-6);
    EXPECT_NEAR(found.rss, expected.rss, 1e-4);
    EXPECT_EQ(found.rows_used, 24);
  }
}

TEST(CountTable, MillionsOfObservationsGoInBundles) {
  const Assessment found = assess(CountTable(1'000'000).weighted, {.selection = counted({})});
  EXPECT_NEAR(estimate_of(found, "auto", "brier", "cv"), (0.16 + 0.25 + 0.16) / 3, 1e-3);
  EXPECT_THAT(note_of(found.notes, "frequency_weights"), ::testing::HasSubstr("bundles"));
}

TEST(CountTable, MustBeDeclaredToBeResampled) {
  const CountTable table(20);
  EXPECT_THAT(note_of(select(table.weighted, {.weights = "w"}).notes, "weight_scale"),
              ::testing::HasSubstr("count observations"));
  EXPECT_EQ(note_of(select(table.weighted, counted({})).notes, "weight_scale"), "");
  EXPECT_THAT(refusal(table.weighted, {.criterion = "cv", .weights = "w"}),
              ::testing::HasSubstr("table of counts"));
  const Dataset survey = repeated(table.weighted, std::vector<int>(24, 2));
  EXPECT_EQ(assess(survey, {.selection = {.weights = "w"}}).rows_used, 48);
}

}  // namespace
}  // namespace varsieve::testing
