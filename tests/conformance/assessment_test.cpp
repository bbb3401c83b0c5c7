#include <cmath>

#include "conformance/conformance.hpp"
#include "support/assessments.hpp"
#include "varsieve/focus.hpp"

namespace varsieve::testing {
namespace {

class AssessmentReference : public Conformance {
 protected:
  static Value reference(const std::string& name) {
    return load_json(shared("inference/reference/" + name + ".json"));
  }

  static Dataset table(const Value& path) {
    Dataset data = load_table(shared("inference/" + path.text()));
    data.response = data.columns.back().name;
    return data;
  }

  /// Adds each list as a column for `fold_column`: as it is, or as how often it names each row.
  static Names add_resamples(Dataset& data, const List& lists, bool count) {
    Names names;
    for (const Value& list : lists) {
      Vector cells = count ? Vector(data.rows()) : list.numbers();
      for (const double row : count ? list.numbers() : Vector()) ++cells[static_cast<int>(row) - 1];
      data.columns.push_back(
          Column::numbers(names.emplace_back("r" + std::to_string(names.size())), cells));
    }
    return names;
  }

  static Options forward(int size) {
    return {.method = "forward", .min_size = size, .max_size = size};
  }
  static Options only(const Names& terms) {
    return {.keep = terms, .max_size = static_cast<int>(terms.size())};
  }
};

TEST_F(AssessmentReference, ForwardSelectionInsideEachResample) {
  const Value expected = reference("resampling")["forward_selection"];
  const Dataset data = table(expected["data"]);
  Dataset with_folds = data;
  const Names folds = add_resamples(with_folds, expected["fold_of_each_row"].items(), false);
  for (int size = 0; size <= 8; ++size) {
    const Assessment held = assess(data, {forward(size)}, {}, table(expected["test_data"]));
    EXPECT_NEAR(estimate_of(held, "forward", "squared", "training"),
                expected["training_mse"].numbers()[size], 1e-10);
    EXPECT_NEAR(estimate_of(held, "forward", "squared", "holdout"),
                expected["hold_out_mse"].numbers()[size], 1e-10);
    EXPECT_NEAR(estimate_of(assess(data, {.selection = forward(size), .resample = "loo"}),
                            "forward", "squared", "loo"),
                expected["loo_mse_selection_inside"].numbers()[size], 1e-10);
    double mean = 0;
    for (const Value& repeat : expected["cv_mse_selection_inside"].items())
      mean += repeat.numbers()[size] / 3;
    EXPECT_NEAR(estimate_of(assess(with_folds, {.selection = forward(size), .fold_column = folds}),
                            "forward", "squared", "cv"),
                mean, 1e-10);
  }
}

TEST_F(AssessmentReference, BootstrapEstimates) {
  for (const bool linear : {true, false}) {
    const Value expected =
        reference("resampling")[linear ? "bootstrap_linear" : "bootstrap_logistic"];
    Dataset data = table(expected["data"]);
    const Names draws = add_resamples(data, expected["rows_of_each_resample"].items(), true);
    const Options options =
        linear ? forward(3) : only({"lwtkg", "age", "smoke", "ht", "ui", "smokeage", "smokeui"});
    const Assessment found =
        assess(data, {.selection = options, .resample = "bootstrap", .fold_column = draws});
    const auto estimate = [&](const char* name) {
      return estimate_of(found, options.method, linear ? "squared" : "misclassification", name);
    };
    const Value& formula = expected["formula"];
    EXPECT_NEAR(estimate("optimism_corrected") - estimate("training"), formula["optimism"].number(),
                1e-10);
    EXPECT_NEAR(estimate("out_of_bag"), formula["loo_bootstrap"].number(), 1e-10);
    EXPECT_NEAR(estimate("632"), formula["e632"].number(), 1e-10);
    EXPECT_NEAR(estimate("632plus"), formula["e632plus"].number(), 1e-10);
  }
}

TEST_F(AssessmentReference, CriteriaAndLeaveOneOutOfFixedModels) {
  const Value all = reference("criteria");
  for (const auto& [name, expected] : all["linear"].record()) {
    const Dataset data = table(expected["data"]);
    const auto by_size = [&](const char* criterion) {
      return select(data, {.criterion = criterion, .all_sizes = true}).by_size;
    };
    const std::array fits{by_size("aic"), by_size("bic"), by_size("cp"), by_size("adjr2")};
    for (std::size_t size = 0; const Value& model : expected["best_subset_of_each_size"].items()) {
      for (std::size_t c = 0;
           const char* field : {"extractAIC", "extractAIC_log_n", "cp", "adjusted_r2"})
        EXPECT_NEAR(fits[c++][size].criterion, model[field].number(), 1e-8) << name << field;
      const Assessment found =
          assess(data, {.selection = only(fits[0][size++].terms), .resample = "loo"});
      EXPECT_NEAR(estimate_of(found, "auto", "squared", "loo") * expected["n"].number() /
                      model["press"].number(),
                  1, 1e-10);
      EXPECT_NEAR(estimate_of(found, "auto", "absolute", "loo"), model["loo_mae"].number(), 1e-9);
    }
  }
  const Dataset births = table(all["logistic"]["data"]);
  for (const Value& model : all["logistic"]["models"].items()) {
    const Options options = only(model["terms"].texts());
    EXPECT_NEAR(select(births, options).criterion, model["BIC"].number(), 1e-8);
    const Assessment found = assess(births, {.selection = options, .resample = "loo"});
    for (const std::string loss : {"log", "brier", "misclassification"}) {
      const std::string field = loss == "log" ? "log_loss" : loss;
      EXPECT_NEAR(estimate_of(found, "auto", loss, "training"), model["training"][field].number(),
                  1e-8);
      EXPECT_NEAR(estimate_of(found, "auto", loss, "loo"), model["leave_one_out"][field].number(),
                  1e-8);
    }
  }
}

TEST_F(AssessmentReference, FocusedInformationCriterion) {
  for (const bool logistic : {true, false}) {
    const Value all = reference(logistic ? "fic_birthwt" : "fic_mtcars");
    const Names columns = logistic
                              ? Names{"lwtkg", "age", "smoke", "ht", "ui", "smokeage", "smokeui"}
                              : Names{"am", "wt", "qsec", "disp", "hp"};
    const Options selection =
        logistic ? Options{.keep = {"lwtkg"}, .top = 64}
                 : Options{.ignore = {"cyl", "drat", "vs", "gear", "carb"}, .top = 64};
    const List foci = all["foci"].items();
    // Two single rows, their average, and a coefficient.
    for (int f = 0; f < 4; ++f) {
      Dataset rows;
      for (std::size_t j = 0; j < columns.size() && f < 3; ++j) {
        const Vector both{foci[0]["x0"].numbers()[j + 1], foci[1]["x0"].numbers()[j + 1]};
        rows.columns.push_back(Column::numbers(columns[j], f < 2 ? Vector{both[f]} : both));
      }
      FocusOptions options{selection};
      if (f == 3) options.coefficient = logistic ? "lwtkg" : "wt";
      const Focus found = focus(table(all["data"]), options, {}, rows);
      const List models = foci[f]["models"].items();
      ASSERT_EQ(found.top.size(), models.size());
      for (const FocusedModel& model : found.top) {
        std::string digits = "1";
        for (const std::string& column : columns)
          digits += std::ranges::count(model.terms, column) > 0 ? '1' : '0';
        const Value& expected = *std::ranges::find(
            models, digits, [](const Value& one) { return one["terms"].text(); });
        EXPECT_NEAR(model.mse, expected["formula"]["mse"].number(), 1e-8) << digits;
        EXPECT_NEAR(model.rmse * model.rmse, expected["formula"]["mse_truncated"].number(), 1e-8);
        EXPECT_NEAR(model.fic, expected["formula"]["FIC"].number(), 1e-6);
        EXPECT_NEAR(model.estimate, expected["peer"]["estimate"].number(), 1e-7);
        EXPECT_NEAR(model.se, expected["peer"]["se"].number(), 1e-7);
      }
    }
  }
}

}  // namespace
}  // namespace varsieve::testing
