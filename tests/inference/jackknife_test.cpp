#include <gmock/gmock.h>

#include <cmath>

#include "support/assessments.hpp"
#include "support/simulation.hpp"
#include "varsieve/infer.hpp"

namespace varsieve::testing {
namespace {

constexpr int visits = 6;

Vector per_patient(const Vector& values, int patients) {
  Vector cells;
  for (int patient = 0; patient < patients; ++patient)
    cells.insert(cells.end(), visits, values[patient]);
  return cells;
}

/// Each patient has one dose and one level of their own. Only x1, which varies by visit, matters.
Dataset trial_of(int patients, unsigned seed) {
  Simulation simulation(patients * visits, seed);
  simulation.add_correlated(1, 0);
  simulation.add("dose", per_patient(simulation.noise(), patients));
  Vector numbers(patients);
  Vector arms(patients);
  for (int patient = 0; patient < patients; ++patient) {
    numbers[patient] = patient;
    arms[patient] = patient % 3;
  }
  const Dataset data =
      simulation.finish(0, 1, plus(simulation["x1"], per_patient(simulation.noise(2), patients)));
  return with_added(with_added(data, "arm", per_patient(arms, patients)), "patient",
                    per_patient(numbers, patients));
}

const Options by_patient{
    .keep = {"x1", "dose", "arm"}, .categorical = {"arm"}, .groups = "patient"};

TEST(Jackknife, EqualsRefittingWithoutEachGroup) {
  const Dataset data = trial_of(14, 1);
  const Inference found = infer(data, {by_patient});
  std::vector<int> tested(data.rows(), 1);
  for (const std::size_t row : found.selection_rows) tested[row] = 0;
  const auto dose_on = [&](const std::vector<int>& rows) {
    const Options all{.keep = by_patient.keep, .ignore = {"patient"}, .categorical = {"arm"}};
    return select(repeated(data, rows), all).coefficients.at(2).value;
  };
  const double estimate = dose_on(tested);
  double variance = 0;
  for (auto first = tested.begin(); first != tested.end(); first += visits) {
    const int was = *first;
    std::fill_n(first, visits, 0);
    variance += std::pow(dose_on(tested) - estimate, 2);
    std::fill_n(first, visits, was);
  }
  constexpr double t_quantile_on_six = 2.446911851;
  EXPECT_FALSE(found.exact);
  EXPECT_NEAR(found.tests.at(1).estimate, estimate, 1e-10);
  EXPECT_NEAR(found.tests.at(1).upper, estimate + t_quantile_on_six * std::sqrt(variance), 1e-7);
}

TEST(Jackknife, KeepsItsLevelWhereRowsOfAGroupAreAlike) {
  constexpr int runs = 300;
  for (const bool logistic : {false, true}) {
    std::vector<int> rejections(3);
    for (unsigned seed = 0; seed < runs; ++seed) {
      const Dataset data = logistic ? binary(trial_of(60, seed)) : trial_of(60, seed);
      for (int term = 0; const TermTest& test : infer(data, {by_patient}).tests)
        rejections[term++] += test.p_value < 0.05 ? 1 : 0;
    }
    EXPECT_GT(rejections[0], 0.8 * runs);
    EXPECT_LT(rejections[1], 0.075 * runs);
    EXPECT_LT(rejections[2], 0.075 * runs);
  }
}

TEST(Jackknife, TheScaleOfSamplingWeightsDoesNotMatter) {
  Simulation simulation(200, 3);
  simulation.add_correlated(2, 0.3);
  const Dataset data = binary(simulation.finish(1, 2));
  const auto upper_with = [&](double unit) {
    Vector weights(200);
    for (int row = 0; row < 200; ++row) weights[row] = unit * (1 + row % 4);
    return infer(with_added(data, "w", weights), {{.keep = {"x1", "x2"}, .weights = "w"}})
        .tests.at(1)
        .upper;
  };
  EXPECT_NEAR(upper_with(1500), upper_with(0.1), 1e-6);
}

TEST(Jackknife, ATermThatSeparatesLeavesTheOthersTheirTests) {
  const Dataset data = binary(trial_of(60, 4));
  Vector rare = cells_of(column_of(data, "y"));
  for (std::size_t row = 0; row < rare.size(); ++row) rare[row] *= row % 12 == 0 ? 1 : 0;
  const Inference found = infer(with_column(data, "dose", rare), {by_patient});
  EXPECT_LT(found.tests.at(0).p_value, 0.05);
  EXPECT_TRUE(std::isnan(found.tests.at(1).p_value));
  EXPECT_THAT(note_of(found.notes, "separated_test_rows"), ::testing::HasSubstr("dose"));
}

TEST(Jackknife, ATermThatRestsOnOneGroupIsNotTested) {
  const Dataset data = trial_of(20, 2);
  const std::vector<std::size_t> selecting = infer(data, {by_patient}).selection_rows;
  Vector dose(data.rows(), 1);
  std::size_t first_tested = 0;
  while (std::ranges::count(selecting, first_tested) > 0) ++first_tested;
  std::fill_n(&dose[first_tested], visits, 2);
  dose[selecting[0]] = 3;
  const Inference found = infer(with_column(data, "dose", dose), {by_patient});
  EXPECT_LT(found.tests.at(0).p_value, 0.05);
  EXPECT_TRUE(std::isnan(found.tests.at(1).p_value));
  EXPECT_THAT(note_of(found.notes, "too_few_groups"), ::testing::HasSubstr("dose"));
}

}  // namespace
}  // namespace varsieve::testing
