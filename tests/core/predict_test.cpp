#include <cmath>

#include <gmock/gmock.h>

#include "io/json.hpp"
#include "support/simulation.hpp"

namespace varsieve::testing {
namespace {

using ::testing::HasSubstr;

Model through_json(const std::string& text) {
  std::istringstream stream(text);
  return Model::from_value(io::parse_json(stream));
}

/// y = 10 + 2x, plus 3 in the south, which a quarter of the rows are in.
Model regional_model() {
  const Dataset data{{Column::numbers("x", {1, 2, 3, 5, 8, 1, 4, 2}),
                      Column::text("region", {"north", "north", "south", "north", "north", "south",
                                              "north", "north"}),
                      Column::numbers("y", {12, 14, 19, 20, 26, 15, 18, 14})},
                     "y"};
  return select(data).model;
}

TEST(Predict, ReproducesTheFitAfterSaving) {
  for_seeds(8, [](unsigned seed) {
    Simulation simulation(700, seed);
    simulation.add_correlated(3, 0.5);
    simulation.add_factor("f", 4);
    simulation.add_factor("g", 3);
    Vector dose(700);
    for (double& value : dose) value = simulation.integer(0, 1) == 0 ? 150 : 180;
    simulation.add("dose", dose);
    const Dataset data = simulation.finish(3, 1);
    const Selection found = select(data, {.keep = {"f:g", "x1:f", "x2^2", "x3:dose", "g"}});
    const Vector fitted = predict(through_json(io::to_json(found.model.to_value())), data).values;
    double rss = 0;
    for (const double residual : plus(cells_of(column_of(data, "y")), fitted, -1))
      rss += residual * residual;
    EXPECT_NEAR(rss, found.rss, 1e-10 * rss);
    EXPECT_EQ(fitted, predict(found.model, data).values);
  });
}

TEST(Predict, GivesEveryRowAnAnswerAndCountsTheExceptions) {
  const Dataset rows{{Column::text("region", {"south", "east", "north", "NA", "South"}),
                      Column::numbers("unused", Vector(5, NAN)),
                      Column::numbers("x", {1, 1, NAN, 1, 0})}};
  const Prediction prediction = predict(regional_model(), rows);
  EXPECT_THAT(prediction.values, ::testing::Pointwise(::testing::NanSensitiveDoubleNear(1e-12),
                                                      Vector{15, 12.75, NAN, NAN, 13}));
  EXPECT_THAT(note_of(prediction.notes, "unseen_levels"),
              HasSubstr("\"east\", which the model has not seen, in 1 row"));
  EXPECT_THAT(note_of(prediction.notes, "missing_rows"), HasSubstr("2 rows"));
  EXPECT_THAT(note_of(prediction.notes, "respelt_levels"), HasSubstr("\"South\" as \"south\""));
}

TEST(Predict, TakesALoggedResponseBackToItsUnits) {
  const Vector x{1, 2, 4, 8, 16};
  const Vector y{3, 12, 48, 192, 768};
  const Model model = select(Dataset::from_arrays(x, y), {.log = {"y", "x1"}}).model;
  const Prediction prediction = predict(model, {{Column::numbers("x1", {10, -1})}});
  EXPECT_NEAR(prediction.values[0], 300, 1e-9);
  EXPECT_NEAR(prediction.log_values[0], std::log(300), 1e-12);
  EXPECT_TRUE(std::isnan(prediction.values[1]));
}

TEST(Predict, NamesAMissingColumn) {
  EXPECT_THAT([] { predict(regional_model(), {{Column::numbers("x", {1})}}); },
              ::testing::ThrowsMessage<InputError>(HasSubstr("no column \"region\"")));
}

TEST(SavedModel, RefusesDamage) {
  const std::string saved = io::to_json(regional_model().to_value());
  const auto expect = [&](const std::string& from, const std::string& to,
                          const std::string& message) {
    std::string text = saved;
    text.replace(text.find(from), from.size(), to);
    EXPECT_THAT([&] { through_json(text); },
                ::testing::ThrowsMessage<InputError>(HasSubstr(message)));
  };
  expect("\"version\": 1", "\"version\": 99", "Upgrade varsieve");
  expect("\"intercept\"", "\"other\"", "\"intercept\" is missing");
  expect("\"south\"", "\"north\"", "contradicts itself");
  expect("\"coefficients\": [", "\"coefficients\": [1,", "wrong coefficients");
  expect("\"variables\": [\n        0", "\"variables\": [7", "not listed");
  expect("{", "", "not valid JSON");
  expect("\"gaussian\"", std::string(100'000, '[') + std::string(100'000, ']'),
         "nested too deeply");
}

}  // namespace
}  // namespace varsieve::testing
