#include <cmath>

#include "conformance/conformance.hpp"
#include "varsieve/infer.hpp"

namespace varsieve::testing {
namespace {

/// Values from selectiveInference's limits, evaluated with mpmath.
class SelectiveReference : public Conformance, public ::testing::WithParamInterface<std::string> {
 protected:
  Value reference() const {
    return load_json(shared("inference/reference/selective_" + GetParam() + ".json"));
  }

  Inference run(InferenceOptions options) const {
    const Dataset data = load_table(shared("inference/data/" + GetParam() + ".csv"));
    options.selection.y = {data.columns.back().name};
    options.condition = "path";
    options.sigma = reference()["sigma"].number();
    options.level = 0.9;
    return infer(data, options);
  }

  static void expect_relative(double value, const Value& expected) {
    EXPECT_NEAR(value, expected.number(), 1e-8 * std::abs(expected.number()));
  }

  static void expect_rows(const Inference& inference, const Value& listed) {
    const List rows = listed.items();
    ASSERT_EQ(inference.tests.size(), rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const TermTest& test = inference.tests[i];
      const Value& exact = rows[i]["exact"];
      SCOPED_TRACE(inference.procedure + ": " + test.term);
      ASSERT_EQ(test.term, rows[i]["variable"].text());
      expect_relative(test.estimate, rows[i]["estimate"]);
      expect_relative(test.p_one_sided, exact["p"]);
      expect_relative(test.p_value, exact["p_two_sided"]);
      expect_relative(test.lower, exact["ci"].items()[0]);
      expect_relative(test.upper, exact["ci"].items()[1]);
      if (inference.method != "lar" || inference.target != "sequential") continue;
      expect_relative(test.p_spacing, exact["spacing"]);
      expect_relative(test.p_modified_spacing, exact["modified_spacing"]);
      expect_relative(test.p_covariance, exact["covariance"]);
    }
  }
};

TEST_P(SelectiveReference, PathsMatch) {
  const Value all = reference();
  for (const std::string method : {"forward", "lar"}) {
    const Value& own = all[method == "lar" ? "lar" : "fs"];
    const auto steps = static_cast<int>(own["sequential"].items().size());
    const Inference sequential = run({.selection = {.method = method}, .steps = steps});
    expect_rows(sequential, own["sequential"]);
    EXPECT_EQ(sequential.forward_stop, own["forward_stop"].items()[1]["k"].integer());
    const auto size = static_cast<int>(own["all"]["k"].integer());
    expect_rows(run({.selection = {.method = method}, .steps = size, .target = "final"}),
                own["all"]["rows"]);
    for (const std::string stop : {"aic", "bic"})
      expect_rows(run({.selection = {.method = method, .criterion = stop}, .steps = steps}),
                  own[stop]["rows"]);
  }
}

TEST_P(SelectiveReference, LassoMatches) {
  const Value all = reference();
  for (const Value& fit : all["lasso"].items()) {
    const double lambda = fit["lambda"].number() / std::sqrt(all["n"].number());
    expect_rows(run({.selection = {.method = "lasso", .lambdas = {lambda}},
                     .target = fit["target"].text() == "full" ? "full" : "final"}),
                fit["rows"]);
  }
}

INSTANTIATE_TEST_SUITE_P(Tables, SelectiveReference,
                         ::testing::Values("prostate_train", "diabetes", "wide"));

}  // namespace
}  // namespace varsieve::testing
