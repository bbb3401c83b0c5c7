#include <cmath>

#include "base/text.hpp"
#include "conformance/conformance.hpp"
#include "varsieve/simulate.hpp"

namespace varsieve::testing {
namespace {

class Experiments : public Conformance {
 protected:
  static Value reference(const std::string& name) {
    return load_json(shared("screening/reference") / (name + ".json"));
  }

  static DesignOptions size_of(const Value& test) {
    return {.factors = test["factors"].integer(), .runs = test["runs"].integer()};
  }

  /// From runs such as "+--+".
  static Dataset table_of(const Names& runs) {
    Dataset table;
    for (std::size_t j = 0; j < runs[0].size(); ++j) {
      Vector levels;
      for (const std::string& run : runs) levels.push_back(run[j] == '+' ? 1 : -1);
      table.columns.push_back(Column::numbers(concat("x", j + 1), levels));
    }
    return table;
  }

  /// Both are Monte Carlo estimates, and some thirty pairs are compared.
  static void expect_agreement(Study::Mean found, double mean, double se) {
    EXPECT_NEAR(found.value, mean, 3 * std::hypot(found.se, se));
  }
};

TEST_F(Experiments, ExpectedNumbersOfActiveEffectsMatchTheTable) {
  const List cells = reference("expected_active")["cells"].items();
  ASSERT_EQ(cells.size(), 20);
  for (const Value& cell : cells) {
    const Study::Scenario found = simulate({.factors = {cell["f"].number()},
                                            .active_rate = {cell["q_me"].number()},
                                            .runs = {32},
                                            .replicates = 0})
                                      .scenarios[0];
    EXPECT_NEAR(found.expected_active, cell["expected"].number(), 1e-9);
    EXPECT_NEAR(found.expected_active, cell["table"].number(), 0.0051);
    EXPECT_EQ(found.k, cell["K"].integer());
  }
}

TEST_F(Experiments, DefaultDesignsEqualOrBeatEveryReference) {
  const Value designs = reference("designs");
  for_seeds(1, [&](unsigned seed) {
    const auto find = [&](const Value& test, const char* optimality, bool pairs) {
      DesignOptions options = size_of(test);
      options.optimality = optimality;
      options.interactions = pairs;
      options.seed = static_cast<int>(seed);
      return design(options);
    };
    for (const Value& test : designs["saturated_main_effects"]["cases"].items()) {
      const ExperimentDesign found = find(test, "d", false);
      EXPECT_NEAR(found.log_det, 2 * std::log(test["max_abs_det_X"].number()), 1e-9);
      EXPECT_LE(found.log_det, found.bound + 1e-9);
    }
    for (const Value& test : designs["main_plus_2fi"]["cases"].items())
      EXPECT_GE(find(test, "d", true).log_det, test["log_det"].number() - 1e-8);
    for (const Value& test : designs["bayesian_d"]["cases"].items())
      EXPECT_GE(find(test, "bayes", test["model"].text() != "main").log_det,
                test["log_det"].number() - 1e-8);
    for (const Value& test : designs["es2"]["cases"].items()) {
      const ExperimentDesign found = find(test, "es2", false);
      EXPECT_LE(found.es2.value_or(HUGE_VAL), test["achieved"].number() + 1e-9);
      EXPECT_NEAR(found.bound, test["lower_bound"].number(), 1e-9);
    }
  });
}

TEST_F(Experiments, TheComparisonAgreesWithinSamplingError) {
  const Value expected = reference("simulation")["comparison"];
  const Study study = simulate(
      {.method = {"dantzig", "scad", "forward", "stepwise", "lar", "lasso", "group"},
       .preset = "screening",
       .replicates = 400},
      {table_of(reference("designs")["bayesian_d"]["cases"].items()[3]["design"].texts())});
  const Names names{"gauss_dantzig", "scad",  "forward",        "stepwise",
                    "lars",          "lasso", "group_screening"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Study::Measures& found = study.scenarios[0].outcomes[i].overall;
    for (const auto& [name, mean] : {std::pair("tpr", found.sensitivity),
                                     {"fdr", found.fdr},
                                     {"type1", found.type1},
                                     {"asd", found.size_error}}) {
      SCOPED_TRACE(names[i] + " " + name);
      const Vector pair = expected["results"][names[i]][name].numbers();
      expect_agreement(mean, pair[0], pair[1]);
    }
  }
}

TEST_F(Experiments, GroupScreeningTakesAsManyRuns) {
  for (const Value& test : reference("simulation")["group_screening_run_sizes"]["cases"].items()) {
    const Study study = simulate({.factors = {test["f"].number()},
                                  .active_rate = {test["q_me"].number()},
                                  .method = {"group"},
                                  .preset = "screening",
                                  .replicates = 200});
    expect_agreement(study.scenarios[0].outcomes[0].runs, test["mean_total_runs"].number(),
                     test["se"].number());
  }
}

TEST_F(Experiments, RecoveryOnTheWilliamsDesignAgrees) {
  const Dataset williams = load_table(shared("screening/data/williams_rubber.csv"));
  for (const Value& test : reference("simulation")["williams_design_recovery"]["cases"].items()) {
    StudyOptions options{.ignore = {"y"},
                         .main_effects_only = true,
                         .inactive_sd = 0,
                         .method = {"dantzig gammas=1"},
                         .preset = "screening",
                         .replicates = 400};
    for (const auto& [place, value] : test["beta_by_column_position"].record())
      options.effect.push_back(
          concat(williams.columns[std::stoi(place) - 1].name, "=", value.number()));
    expect_agreement(simulate(options, {williams}).scenarios[0].outcomes[0].overall.exact_recovery,
                     test["exact_recovery_percent"].number() / 100, test["se"].number() / 100);
  }
}

}  // namespace
}  // namespace varsieve::testing
