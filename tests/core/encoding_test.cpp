#include <cmath>

#include <gmock/gmock.h>

#include "support/simulation.hpp"

namespace varsieve::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

/// Five numeric columns and a factor; y depends on x1, x3, their product and the factor.
Dataset field_trial(unsigned seed = 1) {
  Simulation simulation(80, seed);
  simulation.add_correlated(5, 0.4);
  Vector signal = plus(plus(simulation.add_factor("soil", 3), simulation["x1"]), simulation["x3"]);
  for (int row = 0; row < 80; ++row) signal[row] += simulation["x1"][row] * simulation["x3"][row];
  return simulation.finish(0, 0.3, signal);
}

Dataset transformed(const Dataset& data, const std::string& name,
                    const std::function<double(double)>& change) {
  Vector values = cells_of(column_of(data, name));
  for (double& value : values) value = change(value);
  return with_column(data, name, values);
}

Dataset with_cell(const Dataset& data, const std::string& name, int row, double value) {
  Vector values = cells_of(column_of(data, name));
  values[row] = value;
  return with_column(data, name, values);
}

Dataset plus_column(Dataset data, const std::string& name, const Vector& values) {
  data.columns.push_back(Column::numbers(name, values));
  return data;
}

TEST(Encoding, UnitsAndOriginsChangeNothing) {
  for_seeds(6, [](unsigned seed) {
    const Dataset data = field_trial(seed);
    Dataset moved = transformed(data, "x1", [](double x) { return x * 1e-12; });
    moved = transformed(moved, "x2", [](double x) { return (x + 50) * 1e12; });
    moved = transformed(moved, "x3", [](double x) { return x + 1e6; });
    moved = transformed(moved, "y", [](double y) { return (y - 1e4) * 1e-9; });
    const Options options{.method = Names{"exact", "stepwise", "backward"}[seed % 3],
                          .interactions = true,
                          .squares = true};
    const Selection plain = select(data, options);
    const Selection found = select(moved, options);
    EXPECT_EQ(found.selected, plain.selected);
    EXPECT_NEAR(found.rss * 1e18, plain.rss, 1e-8 * plain.rss);
  });
}

TEST(Encoding, RowMajorArraysGiveTheSameBits) {
  Simulation simulation(700, 1);
  simulation.add_correlated(9, 0.5);
  const Dataset data = simulation.finish(3, 1);
  Vector cells(7000);
  Dataset strided = data;
  for (int j = 0; j < 10; ++j) {
    for (int row = 0; row < 700; ++row) cells[row * 10 + j] = data.columns[j][row];
    strided.columns[j].cells = &cells[j];
    strided.columns[j].stride = 10;
  }
  EXPECT_EQ(select(strided).model.coefficients, select(data).model.coefficients);
}

TEST(Encoding, NamesTermsAndStatesTheCoding) {
  const Selection found = select(
      field_trial(), {.keep = {"soil:x2", "x4^2"}, .interaction = {"x3:x1"}, .heredity = "strong"});
  EXPECT_EQ(found.selected, (Names{"x1", "x2", "x3", "x4", "soil", "x1:x3", "x2:soil", "x4^2"}));
  Names names;
  for (const Coefficient& coefficient : found.coefficients) names.push_back(coefficient.name);
  EXPECT_THAT(names, AllOf(Contains("soil=Lb"), Not(Contains("soil=La")), Contains("x2:soil=Lc")));
  EXPECT_THAT(note_of(found.notes, "coding"), HasSubstr("\"x1\" is less its mean"));
}

TEST(Encoding, AColumnNamedLikeAProductKeepsItsName) {
  const Dataset data = plus_column(field_trial(), "x1:x3", Simulation(80, 9).noise());
  const Selection found = select(data, {.keep = {"x1:x3"}, .interactions = true});
  EXPECT_THAT(found.selected, AllOf(Contains("x1:x3"), Contains("x1:x3'")));
}

TEST(Encoding, AProductMayStandWithoutItsMainEffect) {
  const Selection found =
      select(field_trial(), {.ignore = {"x3"}, .interaction = {"x1:x3"}, .heredity = "strong"});
  EXPECT_THAT(found.selected, AllOf(Contains("x1:x3"), Not(Contains("x3"))));
  EXPECT_THAT(select(field_trial(), {.ignore = {"x3:x1"}, .interactions = true}).selected,
              Not(Contains("x1:x3")));
}

TEST(Encoding, LogOptionEqualsLoggedColumns) {
  const Dataset data = field_trial();
  const auto raise = [](double x) { return std::exp(x); };
  const Selection found = select(transformed(transformed(data, "y", raise), "x1", raise),
                                 {.keep = {"log(x1)"}, .log = {"y", "x1"}});
  EXPECT_EQ(found.response, "log(y)");
  EXPECT_EQ(found.selected[0], "log(x1)");
  EXPECT_NEAR(found.rss, select(data).rss, 1e-10);
}

TEST(Encoding, PointsOutCodesUntilTheyAreDeclared) {
  Vector race;
  for (int row = 0; row < 80; ++row) race.push_back(1 + row % 3);
  const Dataset data = plus_column(field_trial(), "race", race);
  EXPECT_THAT(note_of(select(data).notes, "integer_codes"), HasSubstr("categorical=\"race\""));
  const Selection declared = select(data, {.keep = {"race"}, .categorical = {"race"}});
  EXPECT_EQ(note_of(declared.notes, "integer_codes"), "");
  EXPECT_EQ(declared.coefficients.back().name, "race=3");
}

TEST(Encoding, SetsAsideRowNumbersAndIdentifiers) {
  Dataset data = field_trial();
  Vector numbers;
  Names labels;
  for (int row = 0; row < 80; ++row) {
    numbers.push_back(row);
    labels.push_back("plot_" + std::to_string(row));
  }
  data.columns.insert(data.columns.begin(),
                      {Column::numbers("", numbers), Column::text("plot", labels)});
  const Selection found = select(data);
  EXPECT_EQ(found.candidates, 6);
  EXPECT_NE(note_of(found.notes, "row_numbers"), "");
  EXPECT_THAT(refusal(data, {.keep = {"plot"}}), HasSubstr("categorical"));
}

TEST(Rows, ZeroWeightsAreAbsentWhateverTheirRowsHold) {
  Vector weights(80, 2.0);
  weights[3] = weights[7] = 0;
  const Dataset data = plus_column(field_trial(), "w", weights);
  const Selection weighted =
      select(with_cell(with_cell(data, "x1", 3, HUGE_VAL), "y", 7, 1e9), {.weights = "w"});
  const Selection dropped = select(with_cell(with_cell(field_trial(), "y", 3, NAN), "y", 7, NAN));
  EXPECT_EQ(weighted.rows_used, 78);
  EXPECT_EQ(weighted.rows_left_out, (std::vector<std::size_t>{3, 7}));
  EXPECT_EQ(weighted.selected, dropped.selected);
  EXPECT_NEAR(weighted.rss, 2 * dropped.rss, 1e-10);
}

TEST(Rows, FrequencyWeightsEqualRepeatedRows) {
  const Dataset data = field_trial();
  Vector counts;
  for (int row = 0; row < 80; ++row) counts.push_back(row % 4);
  Dataset repeated = data;
  for (Column& column : repeated.columns) {
    Vector cells;
    for (int row = 0; row < 80; ++row) cells.insert(cells.end(), row % 4, column[row]);
    const Column original = std::exchange(column, Column::numbers(column.name, cells));
    column.kind = original.kind;
    column.levels = original.levels;
  }
  const Selection found = select(plus_column(data, "w", counts),
                                 {.weights = "w", .frequency_weights = true, .interactions = true});
  EXPECT_NEAR(found.criterion, select(repeated, {.interactions = true}).criterion, 1e-9);
}

TEST(Rows, SaysWhatWasLostAndHowToGetItBack) {
  Dataset data = with_cell(field_trial(), "y", 0, NAN);
  const Column soil = column_of(data, "soil");
  int lost = 1;
  for (int row = 1; row < 80; ++row) {
    if (soil.levels[static_cast<int>(soil[row])] != "Lb") continue;
    data = with_cell(data, "x5", row, NAN);
    ++lost;
  }
  const Selection found = select(data);
  EXPECT_EQ(found.rows_used, 80 - lost);
  EXPECT_THAT(note_of(found.notes, "missing_rows"),
              AllOf(HasSubstr("\"y\" in 1"), HasSubstr("ignore=\"x5\" to use 79")));
  EXPECT_THAT(note_of(found.notes, "vanished_levels"), HasSubstr("soil=Lb"));
  EXPECT_EQ(select(data, {.ignore = {"x5"}}).rows_used, 79);
}

TEST(Rows, GapsInUselessColumnsCostNone) {
  const Dataset data =
      plus_column(plus_column(field_trial(), "blank", Vector(80, NAN)), "one", Vector(80, 0.3));
  const Selection found = select(with_cell(with_cell(data, "one", 5, NAN), "one", 6, 0.1 + 0.2));
  EXPECT_EQ(found.rows_used, 80);
  EXPECT_THAT(note_of(found.notes, "empty"), HasSubstr("blank"));
  EXPECT_THAT(note_of(found.notes, "constant"), HasSubstr("one"));
}

TEST(Redundancy, AColumnInOtherUnitsIsATwin) {
  const Dataset data =
      plus_column(field_trial(), "fahrenheit",
                  plus(Vector(80, 32), cells_of(column_of(field_trial(), "x1")), 1.8));
  const Selection found = select(data, {.interactions = true, .heredity = "strong"});
  EXPECT_EQ(found.candidates, 21);
  EXPECT_THAT(note_of(found.notes, "duplicate"), HasSubstr("\"fahrenheit\" (same as \"x1\")"));
  EXPECT_THAT(select(data, {.keep = {"fahrenheit"}}).selected,
              AllOf(Contains("fahrenheit"), Not(Contains("x1"))));
}

TEST(Redundancy, ASumIsNamedAndCanWin) {
  const Dataset trial = field_trial();
  const Vector total = plus(cells_of(column_of(trial, "x1")), cells_of(column_of(trial, "x3")));
  const Selection found = select(plus_column(trial, "total", total), {.interaction = {"x1:x3"}});
  EXPECT_THAT(note_of(found.notes, "dependent"), HasSubstr("\"total\" (on \"x1\" and \"x3\")"));
  EXPECT_EQ(found.selected, (Names{"soil", "total", "x1:x3"}));
}

TEST(Defaults, ATableWithNoPredictorsGivesTheMean) {
  const Vector y{1, 2, 6};
  const Selection found = select(Dataset::from_arrays({}, y));
  EXPECT_TRUE(found.proved_best);
  EXPECT_DOUBLE_EQ(found.model.intercept, 3);
}

TEST(BadInput, NamesTheCause) {
  const Dataset data = field_trial();
  const auto expect = [&](const Dataset& table, const Options& options, const std::string& part) {
    EXPECT_THAT(refusal(table, options), HasSubstr(part));
  };
  expect(data, {.keep = {"sol"}}, "Did you mean \"soil\"?");
  expect(data, {.y = {"soil"}}, "needs numbers");
  expect(data, {.method = "exakt"}, "Did you mean \"exact\"?");
  expect(data, {.keep = {"y"}}, "is the response");
  expect(data, {.keep = {"x1"}, .ignore = {"x1"}}, "both kept and ignored");
  expect(data, {.keep = {"x1", "x2"}, .max_size = 1}, "2 terms must be kept");
  expect(data, {.min_size = 9}, "at most 6");
  expect(data, {.top = 0}, "from 1 to 10000");
  expect(data, {.alpha_in = {0.05}}, "method=\"forward\"");
  expect(data, {.interaction = {"x1:x9"}}, "no column \"x9\"");
  expect(data, {.square = {"soil"}}, "is a factor");
  expect(data, {.log = {"x1"}}, "has no logarithm");
  expect(data, {.weights = "x1"}, "is negative");
  expect(with_cell(data, "x2", 4, HUGE_VAL), {}, "row 5, column \"x2\": the value is infinite");
  expect(with_column(data, "y", Vector(80, 1.0)), {}, "only one value");
  expect(plus_column(data, "x1", Vector(80)), {}, "both named \"x1\"");
  expect(plus_column(data, "short", Vector(3)), {}, "has 3 rows");
  expect(transformed(data, "y", [](double y) { return y * 1e160; }), {}, "Change their units");
}

TEST(BadInput, RefusesAHugeExpansionBeforeBuildingIt) {
  Simulation simulation(5, 1);
  simulation.add_correlated(20'000, 0);
  EXPECT_THAT(refusal(simulation.finish(1, 1), {.interactions = true}),
              HasSubstr("200010000 columns"));
}

TEST(Names, MatchInAnotherCaseOnlyIfOneColumnFits) {
  const Dataset data = field_trial();
  EXPECT_EQ(select(data, {.y = {"Y"}}).response, "y");
  const Dataset both = plus_column(plus_column(data, "Yield", Vector(80)), "YIELD", Vector(80));
  EXPECT_THAT(refusal(both, {.y = {"yield"}}), HasSubstr("could mean"));
}

}  // namespace
}  // namespace varsieve::testing
