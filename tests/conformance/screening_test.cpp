#include <cmath>
#include <regex>
#include <set>

#include "conformance/conformance.hpp"
#include "support/path_checks.hpp"

namespace varsieve::testing {
namespace {

/// The references write Bl:Hq for B.L:H.Q.
Value respelt(const Value& test) {
  std::string json = std::regex_replace(io::to_json(test), std::regex(R"(\b([A-H])l\b)"), "$1.L");
  std::istringstream text(std::regex_replace(json, std::regex(R"(\b([A-H])q\b)"), "$1.Q"));
  return io::parse_json(text);
}

class Screening : public Conformance {
 protected:
  using Check = std::function<void(const Dataset&, Options, const Value& test)>;

  /// Runs `check` on each case of a reference file .
  static void for_cases(const std::string& file, const Check& check) {
    const Value cases = load_json(shared("screening/reference") / file)["cases"];
    for (const auto& [name, test] : cases.record()) {
      SCOPED_TRACE(name);
      const std::string table =
          name.starts_with("williams")
              ? "williams_rubber"
              : name.substr(0, std::min(name.find("_2fi"), name.find("_main")));
      check(load_table(shared("screening/data") / (table + ".csv")),
            {.y = {"y"},
             .interactions = name.find("_2fi") != std::string::npos,
             .split_three_levels = table == "blood_glucose"},
            respelt(test));
    }
  }

  static void expect_choice(const Selection& found, const Value& expected) {
    const Names terms = expected["terms"].texts();
    EXPECT_EQ(std::set(found.selected.begin(), found.selected.end()),
              std::set(terms.begin(), terms.end()));
    EXPECT_NEAR(found.criterion, expected["maic"].number(), 1e-7);
  }
};

TEST_F(Screening, DantzigObjectivesMatchLinearProgramming) {
  for_cases("dantzig_lp.json", [](const Dataset& data, Options options, const Value& test) {
    options.method = "dantzig";
    options.grid_size = 101;
    const CoefficientPath found = path(data, options);
    Vector expected = test["l1_on_grid"].numbers();
    std::reverse(expected.begin(), expected.end());
    ASSERT_EQ(found.grid.size(), expected.size());
    EXPECT_NEAR(found.grid[0], test["delta_max"].number(), 1e-8);
    for (std::size_t point = 0; point < expected.size(); ++point) {
      double sum = 0;
      for (const double value : coefficients_at(found, point)) sum += std::abs(value);
      EXPECT_NEAR(sum, expected[point], 1e-9 * expected.back()) << point;
    }
  });
}

TEST_F(Screening, GaussDantzigMatchesUnderEveryRule) {
  for_cases("gauss_dantzig.json", [](const Dataset& data, Options options, const Value& test) {
    options.method = "dantzig";
    options.preset = "screening";
    expect_choice(select(data, options), test["gamma_3_to_20"]);
    for (const auto& [unit, rule] :
         {std::pair{"delta", "gamma_relative_grid"}, {"largest", "gamma_tenth_of_max"}}) {
      options.gamma_unit = unit;
      expect_choice(select(data, options), test[rule]);
    }
    options.gammas = {0};
    expect_choice(select(data, options), test["gamma_0"]);
  });
}

TEST_F(Screening, TheCastFatigueDataGiveTwoEffectsByDefault) {
  const Dataset data = load_table(shared("screening/data/cast_fatigue.csv"));
  for (const int seed : {1, 2, 3}) {
    EXPECT_EQ(select(data, {.y = {"y"}, .method = "dantzig", .interactions = true, .seed = seed})
                  .selected,
              (Names{"F", "F:G"}));
  }
}

TEST_F(Screening, KnotsAndChoicesMatchLars) {
  for_cases("lars_lasso.json", [](const Dataset& data, Options options, const Value& test) {
    for (const std::string method : {"lar", "lasso"}) {
      options.method = method;
      options.knots = true;
      const Vector knots = path(data, options).grid;
      const List steps = test[method]["steps"].items();
      const auto agreed = std::min<std::size_t>(
          steps.size(), test[method]["steps_agreeing_with_scikit_learn"].integer());
      for (std::size_t step = 0; step < agreed; ++step) {
        const double expected =
            steps[step]["lambda_at_start"].number() / static_cast<double>(data.rows());
        const auto matches = [&](double knot) {
          return std::abs(knot - expected) < 1e-9 * knots[0];
        };
        EXPECT_TRUE(std::any_of(knots.begin(), knots.end(), matches)) << method << " step " << step;
      }
      Options choosing = options;
      choosing.preset = "screening";
      expect_choice(select(data, choosing), test[method]["choice_refit"]);
      choosing.coefficients = "penalized";
      EXPECT_EQ(select(data, choosing).selected, test[method]["choice_shrunken_terms"].texts());
    }
  });
}

TEST_F(Screening, ForwardAndStepwiseChoicesMatch) {
  for_cases("forward_stepwise.json", [](const Dataset& data, Options options, const Value& test) {
    options.preset = "screening";
    options.method = "stepwise";
    // The blood glucose runs end within rounding of saturation, where the reference meets a tie.
    const bool saturates = options.split_three_levels;
    expect_choice(select(data, options),
                  test[saturates ? "forward_best_along_path" : "stepwise_choice"]);
    options.method = "forward";
    expect_choice(select(data, options),
                  test[saturates ? "forward_best_along_path" : "forward_choice"]);
    options.along_path = true;
    expect_choice(select(data, options), test["forward_best_along_path"]);
  });
}

TEST_F(Screening, LiAndLinsProcedureMatches) {
  for_cases("scad.json", [](const Dataset& data, Options options, const Value& test) {
    options.method = "scad";
    options.preset = "screening";
    options.leading = test["m"].integer();
    const Selection found = select(data, options);
    EXPECT_NEAR(found.tuning.lambda.value(), test["chosen_lambda"].number(), 1e-8);
    ASSERT_EQ(found.selected.size(), test["coef"].record().size());
    EXPECT_NEAR(found.standard_errors[0].value, test["se_intercept"].number(), 1e-7);
    for (std::size_t j = 1; j < found.coefficients.size(); ++j) {
      const auto& [name, value] = found.coefficients[j];
      EXPECT_NEAR(value, test["coef"][name].number(), 1e-7);
      EXPECT_NEAR(found.standard_errors[j].value, test["se"][name].number(), 1e-7);
    }
  });
}

}  // namespace
}  // namespace varsieve::testing
