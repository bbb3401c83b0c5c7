#include "varsieve/focus.hpp"

#include <cmath>
#include <map>

#include <gmock/gmock.h>

#include "support/simulation.hpp"

namespace varsieve::testing {
namespace {

using ::testing::HasSubstr;

/// The fit with just these terms.
Selection fit_only(const Dataset& data, const Names& terms, Options options = {}) {
  options.keep = terms;
  options.max_size = static_cast<int>(terms.size());
  return select(data, options);
}

double coefficient_in(const Selection& fit, const std::string& name) {
  const auto found = std::ranges::find(fit.coefficients, name, &Coefficient::name);
  return found == fit.coefficients.end() ? 0 : found->value;
}

Dataset with_factor(unsigned seed) {
  Simulation simulation(70, seed);
  simulation.add_correlated(4, 0.7);
  return simulation.finish(2, 3, simulation.add_factor("soil", 3));
}

std::string focus_refusal(const Dataset& data, const FocusOptions& options) {
  try {
    focus(data, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

// Averaged over the rows, n mse / s^2 is Mallows' Cp.
TEST(Focus, OverAllRowsIsCp) {
  for_seeds(6, [](unsigned seed) {
    const Dataset data = with_factor(seed);
    Options options{.interactions = seed % 2 == 0,
                    .heredity = seed % 4 == 0 ? "strong" : "none",
                    .max_size = 6,
                    .top = 8};
    if (seed % 3 == 0) options.keep = {"x2"};
    const Focus found = focus(data, {.selection = options, .all_rows = true, .mse = "unbiased"});
    options.criterion = "cp";
    const Selection expected = select(data, options);
    ASSERT_EQ(found.top.size(), expected.top.size());
    const double coefficients = options.interactions ? 21 : 7;
    const double variance = std::pow(found.full.rmse, 2) * 70 / coefficients;
    for (std::size_t i = 0; i < found.top.size(); ++i) {
      EXPECT_EQ(found.top[i].terms, expected.top[i].terms);
      EXPECT_NEAR(70 * found.top[i].mse / variance, expected.top[i].criterion, 1e-8);
    }
  });
}

TEST(Focus, ErrorsAreThoseOfRepeatedSampling) {
  Simulation simulation(40, 1);
  simulation.add_correlated(3, 0.8);
  const Vector mean = plus(simulation["x1"], simulation["x2"], 0.4);
  const Dataset table = simulation.finish(0, 1);
  constexpr int samples = 2000;
  std::map<Names, std::pair<double, double>> errors;
  for (int sample = 0; sample < samples; ++sample) {
    const Focus found = focus(with_column(table, "y", plus(mean, simulation.noise())),
                              {.selection = {.keep = {"x1"}, .threads = 1}, .coefficient = "x1"});
    for (const FocusedModel& model : found.top) {
      errors[model.terms].first += model.mse / samples;
      errors[model.terms].second += std::pow(model.estimate - 1, 2) / samples;
    }
  }
  ASSERT_EQ(errors.size(), 4);
  for (const auto& [terms, error] : errors) EXPECT_NEAR(error.first / error.second, 1, 0.12);
}

TEST(Focus, AveragesEqualThoseOfRefittingEveryModel) {
  for_seeds(4, [](unsigned seed) {
    const Dataset data = seed % 2 == 0 ? with_factor(seed) : binary(with_factor(seed));
    const std::string criterion = seed % 4 < 2 ? "aic" : "bic";
    const Focus found =
        focus(data, {.selection = {.top = 32}, .coefficient = "x2", .averaging = criterion});
    ASSERT_EQ(found.top.size(), 32);
    double total = 0;
    double estimate = 0;
    std::map<std::string, double> weights;
    for (const FocusedModel& model : found.top) {
      const Selection fit = fit_only(data, model.terms, {.criterion = criterion});
      EXPECT_NEAR(model.estimate, coefficient_in(fit, "x2"), 1e-7);
      const double weight = std::exp(-fit.criterion / 2);
      total += weight;
      estimate += weight * coefficient_in(fit, "x2");
      for (const std::string& term : model.terms) weights[term] += weight;
    }
    const ModelAverage average = found.average.value_or(ModelAverage());
    EXPECT_NEAR(average.estimate, estimate / total, 1e-7);
    for (const auto& [term, weight] : average.term_weights)
      EXPECT_NEAR(weight, weights[term] / total, 1e-7);
  });
}

TEST(Focus, FicWeightsFollowTheCriterion) {
  const Focus found =
      focus(with_factor(5), {.selection = {.top = 32},
                             .at = {"x1=1", "soil=" + column_of(with_factor(5), "soil").levels[1]},
                             .averaging = "fic",
                             .kappa = 2});
  const auto narrow = std::ranges::find(found.top, Names(), &FocusedModel::terms);
  const double saved = std::pow(found.full.se, 2) - std::pow(narrow->se, 2);
  double total = 0;
  double estimate = 0;
  for (const FocusedModel& model : found.top) {
    total += std::exp(-2 * model.fic / (2 * 70 * saved));
    estimate += std::exp(-2 * model.fic / (2 * 70 * saved)) * model.estimate;
  }
  EXPECT_NEAR(found.average.value_or(ModelAverage()).estimate, estimate / total, 1e-9);
}

TEST(Focus, SearchesAndSamplingAgreeWithEnumeration) {
  Simulation simulation(200, 2);
  simulation.add_correlated(26, 0.6);
  const Dataset data = simulation.finish(4, 3);
  FocusOptions options{.selection = {.method = "exact", .max_size = 5},
                       .all_rows = true,
                       .mse = "unbiased",
                       .averaging = "bic"};
  const Focus exact = focus(data, options);
  EXPECT_TRUE(exact.proved_best);
  EXPECT_EQ(exact.models_scored, 1 + 26 + 325 + 2600 + 14950 + 65780);
  options.selection.method = "auto";
  const Focus sampled = focus(data, options);
  EXPECT_FALSE(sampled.proved_best);
  for (int term = 0; term < 26; ++term) {
    EXPECT_NEAR(sampled.average.value_or(ModelAverage()).term_weights.at(term).value,
                exact.average.value_or(ModelAverage()).term_weights.at(term).value, 0.04);
  }
  options.averaging = "none";
  for (const char* method : {"local", "anneal", "genetic", "tabu"}) {
    options.selection.method = method;
    EXPECT_EQ(focus(data, options).top[0].terms, exact.top[0].terms) << method;
  }
}

TEST(Focus, AnOffsetOrAUnitChangesNothing) {
  for (const Dataset& data : {with_factor(3), binary(with_factor(3))}) {
    const Dataset moved =
        with_column(data, "x3", plus(Vector(70, 1e9), cells_of(column_of(data, "x3")), 1e3));
    const Focus plain = focus(data, {.at = {"x3=2"}});
    const Focus found = focus(moved, {.at = {"x3=1000002000"}});
    EXPECT_EQ(found.top[0].terms, plain.top[0].terms);
    EXPECT_NEAR(found.top[0].rmse, plain.top[0].rmse, 1e-7);
    EXPECT_NEAR(found.full.lower, plain.full.lower, 1e-7);
  }
}

TEST(Focus, RefusesWithoutAUsableFullModel) {
  const Dataset data = with_factor(4);
  const Vector x1 = cells_of(column_of(data, "x1"));
  const Vector sum = plus(x1, cells_of(column_of(data, "x2")));
  EXPECT_THAT(focus_refusal(with_column(data, "x4", sum), {.coefficient = "x1"}),
              HasSubstr("\"x4\" depends on earlier terms"));
  EXPECT_THAT(focus_refusal(with_column(data, "y", sum), {.coefficient = "x1"}),
              HasSubstr("fits exactly"));
  EXPECT_THAT(focus_refusal(binary(with_column(data, "y", x1)), {.coefficient = "x1"}),
              HasSubstr("separates the classes"));
  Simulation wide(10, 1);
  wide.add_correlated(12, 0);
  EXPECT_THAT(focus_refusal(wide.finish(1, 1), {.coefficient = "x1"}),
              HasSubstr("10 rows are too few"));
  EXPECT_THAT(focus_refusal(data, {}), HasSubstr("Give one focus"));
  EXPECT_THAT(focus_refusal(data, {.coefficient = "x9"}), HasSubstr("no coefficient \"x9\""));
  EXPECT_THAT(focus_refusal(data, {.at = {"soil=moon"}}), HasSubstr("a known level"));
  EXPECT_THAT(focus_refusal(data, {.at = {"x1"}}), HasSubstr("NAME=VALUE"));
}

}  // namespace
}  // namespace varsieve::testing
