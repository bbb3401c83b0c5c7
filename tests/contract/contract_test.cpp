#include <algorithm>
#include <cmath>
#include <utility>

#include <gmock/gmock.h>

#include "contract/trials.hpp"
#include "support/assessments.hpp"

namespace varsieve::testing {
namespace {

constexpr int few_folds = 3;

void expect_converged(const std::vector<Note>& notes) {
  EXPECT_EQ(note_of(notes, "not_converged") + note_of(notes, "stopped_short"), "");
}

/// Reruns of a stochastic search take nearly all the time, so in those it has one start.
Options for_reruns(Options options) {
  const Names stochastic = method_names("optimize");
  if (options.method != "auto" && std::ranges::count(stochastic, options.method) > 0)
    options.starts = 1;
  return options;
}

/// The RSS or deviance, from the saved model's own predictions.
double loss_of_predictions(const Trial& trial, const Selection& found) {
  const Vector y = cells_of(column_of(trial.data, found.response));
  const Vector predicted = predict(found.model, trial.data).values;
  double loss = 0;
  for (std::size_t row = 0; row < y.size(); ++row) {
    if (std::ranges::count(found.rows_left_out, row) > 0) continue;
    const double miss = std::abs(y[row] - predicted[row]);
    loss += trial.logistic ? -2 * std::log1p(-miss) : miss * miss;
  }
  return loss;
}

Answer ask_select(const Trial& trial, const Options& options) {
  const Selection found = select(trial.data, options);
  expect_converged(found.notes);
  const double null_loss = select(trial.data, {.family = options.family, .max_size = 0}).rss;
  EXPECT_NEAR(loss_of_predictions(trial, found) / null_loss, found.rss / null_loss, 1e-8);
  EXPECT_LE(found.selected.size(), found.max_size);
  Answer answer{{{"r_squared", found.r_squared}}};
  for (const std::string& term : found.selected) answer.numbers[original_of(term)] = 1;
  answer.deals_rows = options.criterion == "cv";
  answer.breaks_tie = !found.separating.empty();
  return answer;
}

TEST(Contract, Select) {
  hold_to_contract(method_names("select"), ask_select);
}

TEST(Contract, SelectByCrossValidation) {
  hold_to_contract(
      method_names("select"),
      [](const Trial& trial, Options options) {
        options.criterion = "cv";
        options.folds = few_folds;
        return ask_select(trial, options);
      },
      for_reruns);
}

TEST(Contract, Path) {
  hold_to_contract(method_names("path"), [](const Trial& trial, const Options& options) {
    const CoefficientPath found = path(trial.data, options);
    expect_converged(found.notes);
    EXPECT_TRUE(std::ranges::is_sorted(found.grid, std::greater()));
    EXPECT_EQ(found.sizes.at(0), 0);
    EXPECT_TRUE(std::ranges::all_of(found.coefficients.values,
                                    [](double value) { return std::isfinite(value); }));
    Answer answer;
    for (std::size_t point = 0; point < found.grid.size(); ++point) {
      answer.numbers["level " + std::to_string(point)] = found.grid[point] / found.grid[0];
      answer.numbers["r_squared " + std::to_string(point)] = found.r_squared[point];
    }
    return answer;
  });
}

TEST(Contract, Assess) {
  hold_to_contract(
      method_names("select"),
      [](const Trial& trial, Options options) {
        const std::string method = std::exchange(options.method, "auto");
        const Assessment found =
            assess(trial.data, {.selection = options, .method = {method}, .folds = few_folds});
        const char* loss = trial.logistic ? "brier" : "squared";
        const double error = estimate_of(found, method, loss, "cv");
        EXPECT_TRUE(std::isfinite(error) && error >= 0) << error;
        Answer answer{{{"error", error / estimate_of(found, "intercept", loss, "cv")}}, true};
        for (const TermFrequency& term : found.procedures.at(0).frequencies)
          answer.numbers[original_of(term.term)] += term.frequency;
        return answer;
      },
      for_reruns);
}

TEST(Contract, Infer) {
  hold_to_contract(method_names("select"), [](const Trial& trial, const Options& options) {
    const Inference found = infer(trial.data, {.selection = options});
    EXPECT_EQ(found.tests.size(), found.selected.size());
    Answer answer{.deals_rows = found.route == "split"};
    for (const TermTest& test : found.tests) {
      answer.numbers[original_of(test.term)] = test.p_value;
      EXPECT_FALSE(test.p_value < 0 || test.p_value > 1 || test.lower > test.upper) << test.term;
      if (std::isnan(test.lower)) continue;
      EXPECT_EQ(test.p_value<1 - found.level, test.lower> 0 || test.upper < 0) << test.term;
    }
    return answer;
  });
}

Answer ask_focus(const Trial& trial, const FocusOptions& options) {
  const Focus found = focus(trial.data, options);
  const FocusedModel& best = found.top.at(0);
  EXPECT_LE(best.rmse, found.full.rmse * (1 + 1e-6));
  EXPECT_LE(found.full.lower, found.full.upper);
  Answer answer{{{"rmse", best.rmse / found.full.rmse}}};
  for (const std::string& term : best.terms) answer.numbers[original_of(term)] = 1;
  return answer;
}

TEST(Contract, FocusOnPredictions) {
  hold_to_contract(method_names("focus"), [](const Trial& trial, const Options& options) {
    return ask_focus(trial, {.selection = options, .all_rows = true});
  });
}

TEST(Contract, FocusOnACoefficient) {
  hold_to_contract(method_names("focus"), [](const Trial& trial, const Options& options) {
    return ask_focus(trial, {.selection = options, .coefficient = trial.column});
  });
}

}  // namespace
}  // namespace varsieve::testing
