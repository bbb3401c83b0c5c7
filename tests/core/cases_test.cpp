#include <cmath>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/simulation.hpp"

namespace varsieve::testing {
namespace {

double number_or(const Value& record, const std::string& name, double otherwise) {
  for (const Field& field : record.record()) {
    if (field.name == name) return field.value.number();
  }
  return otherwise;
}

void expect_answer(const Value& test, const Selection& found) {
  const Value& answer = test["answer"];
  const double tolerance = number_or(test, "rss_rtol", 1e-9);
  EXPECT_TRUE(found.proved_best);
  EXPECT_EQ(found.selected, answer["terms"].texts());
  EXPECT_EQ(found.rows_used, answer["rows_used"].integer());
  EXPECT_NEAR(found.rss, answer["rss"].number(), tolerance * found.rss);
  ASSERT_EQ(found.coefficients.size(), answer["n_coefficients"].integer());
  for (const auto& [name, value] : found.coefficients) {
    EXPECT_NEAR(value, answer["coefficients"][name].number(), tolerance * std::abs(value)) << name;
  }
  if (answer["bic"].is_null()) {
    EXPECT_EQ(found.criterion, -HUGE_VAL);
    return;
  }
  EXPECT_NEAR(found.criterion, answer["bic"].number(), 100 * tolerance);
  EXPECT_EQ(found.top.at(1).terms, answer["runner_up"]["terms"].texts());
}

List cases_of(const std::string& family) {
  List cases = load_json(project_path("tests/data/cases/cases.json"))["cases"].items();
  std::erase_if(cases, [&](const Value& test) { return test["family"].text() != family; });
  return cases;
}

TEST(AwkwardTables, GiveTheirExactAnswers) {
  const List cases = cases_of("gaussian");
  ASSERT_EQ(cases.size(), 12);
  for (const Value& test : cases) {
    SCOPED_TRACE(test["name"].text());
    Options options{.y = {test["response"].text()}};
    if (const double limit = number_or(test, "max_terms", 0); limit > 0) {
      options.max_size = static_cast<int>(limit);
      options.criterion = "bic";
    }
    expect_answer(
        test, select(load_table(project_path("tests/data/cases") / test["file"].text()), options));
  }
}

TEST(AwkwardTables, LogisticOnesGiveTheirExactAnswers) {
  const List cases = cases_of("binomial");
  ASSERT_EQ(cases.size(), 2);
  for (const Value& test : cases) {
    const Value& answer = test["answer"];
    const Selection found =
        select(load_table(project_path("tests/data/cases") / test["file"].text()), {.y = {"y"}});
    EXPECT_TRUE(found.proved_best);
    EXPECT_EQ(found.selected, answer["terms"].texts());
    EXPECT_NEAR(found.rss, answer["deviance"].number(), 1e-9);
    EXPECT_NEAR(found.criterion, answer["bic"].number(), 1e-9);
    EXPECT_EQ(found.top.at(1).terms, answer["runner_up"]["terms"].texts());
    if (answer["coefficients"].is_null()) {
      EXPECT_EQ(found.separating, Names{"marker"});
      EXPECT_EQ(found.coefficients.at(1).value, HUGE_VAL);
      continue;
    }
    EXPECT_THAT(note_of(found.notes, "few_events"), ::testing::HasSubstr("Only 2 rows"));
    for (const auto& [name, value] : found.coefficients)
      EXPECT_NEAR(value, answer["coefficients"][name].number(), 1e-8);
  }
}

TEST(AwkwardTables, LongleyMatchesTheCertifiedValuesToTenDigits) {
  const Value certified = cases_of("gaussian").back()["certified_full_model"];
  const Selection found =
      select(load_table(project_path("tests/data/cases/longley.csv")), {.y = {"y"}, .min_size = 6});
  const Vector expected = certified["coefficients"].numbers();
  ASSERT_EQ(found.coefficients.size(), expected.size());
  for (std::size_t j = 0; j < expected.size(); ++j)
    EXPECT_NEAR(found.coefficients[j].value / expected[j], 1, 1e-11);
  EXPECT_NEAR(found.rss / certified["rss"].number(), 1, 1e-11);
}

TEST(SavedModel, TheFirstFormatStillOpens) {
  const Model model =
      Model::from_value(load_json(project_path("tests/data/models/version-1.json")));
  const Dataset rows{{Column::numbers("size", {std::exp(3)}), Column::text("soil", {"sand"}),
                      Column::numbers("heat", {180})}};
  // 1 + 2 log(size) - 0.5 for sand + 0.25 (log(size) - 1) (+1 for heat)
  EXPECT_NEAR(predict(model, rows).log_values.at(0), 7, 1e-12);
}

TEST(SavedModel, TheSecondFormatStillOpens) {
  const auto predicted = [](const std::string& kind) {
    const Value saved = load_json(project_path("tests/data/models/version-2-" + kind + ".json"));
    return predict(Model::from_value(saved), {{Column::numbers("dose", {30})}});
  };
  // -1 + 1.5 (-2 + 0.03 (30 - 20)^2)
  EXPECT_NEAR(predicted("logistic").log_odds.at(0), 0.5, 1e-12);
  EXPECT_EQ(predicted("logistic").classes.at(0), "yes");
  EXPECT_NEAR(predicted("responses").values.at(1), -2 + 0.1 * 30, 1e-12);
}

}  // namespace
}  // namespace varsieve::testing
