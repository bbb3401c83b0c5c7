#include <gtest/gtest.h>

#include <cmath>

#include "inference/pivot.hpp"
#include "inference/replay.hpp"
#include "inference/rival_search.hpp"
#include "linear/linear_problem.hpp"
#include "methods/admission.hpp"
#include "support/simulation.hpp"

namespace varsieve::selective {
namespace {

using testing::Simulation;

/// The event of a best subset, from every allowed model in turn.
Conditions against_every_model(const Champion& champion, const Question& question, Job& job) {
  const LinearProblem problem(champion.basis);
  const Criterion criterion = champion.contest.criterion(0);
  const Options options;
  RivalSearch search(champion, question, infinity, job);
  Conditions conditions;
  for (unsigned mask = 0; mask < 1U << problem.terms(); ++mask) {
    Subset model;
    for (int term = 0; term < problem.terms(); ++term) {
      if ((mask >> term & 1U) != 0) model.push_back(term);
    }
    if (!champion.constraints.allows(model)) continue;
    const Contender rival = search.fit(model);
    const auto margin = champion.contest.margin(champion.contender, rival);
    if (margin &&
        is_minimal({problem, criterion, champion.constraints, options}, {model, {0, rival.df}}))
      conditions.require(*margin);
  }
  return conditions;
}

void expect_close(double value, double expected) {
  if (std::isfinite(expected)) {
    EXPECT_NEAR(value, expected, 1e-7 * (1 + std::abs(expected)));
  } else if (std::isinf(expected)) {
    EXPECT_EQ(value, expected);
  }
}

/// With few residual degrees of freedom the tail can reach its level more than once.
void expect_endpoint(double found, double expected, const Trial& trial, Event& event) {
  if (!std::isfinite(found) || !(std::abs(found - expected) > 1e-3))
    return expect_close(found, expected);
  const auto odds_at = [&](double mean) {
    const Law law(trial.statistic, trial.noise, mean);
    return log_odds_above(law, event.pieces(law));
  };
  expect_close(odds_at(found), odds_at(expected));
}

void expect_every_rival_found(const Dataset& data, InferenceOptions options) {
  options.selection.method = "exact";
  const Plan plan = make_plan(options, {});
  Job job({}, 1);
  const Design design(data, plan.selection, job);
  const auto replay = select_for_replay(design, plan, job);
  const Champion champion(replay->ground, choose(design, plan.selection, job).settings,
                          replay->selector->model());
  for (const int term : champion.terms) {
    const Question question{term, ModelSpan(champion.basis, champion.terms).contrast(term)};
    if (question.contrast.statistic.df == 0) continue;
    const Trial trial{question.contrast.statistic, champion.noise, 0.9};
    Conditions all = against_every_model(champion, question, job);
    const Verdict expected = judge(trial, all);
    const Verdict found = judge(trial, *replay->selector->event(question, job));
    ASSERT_FALSE(found.tie);
    expect_close(found.log_p, expected.log_p);
    expect_close(found.p_one_sided, expected.p_one_sided);
    expect_endpoint(found.interval.lower, expected.interval.lower, trial, all);
    expect_endpoint(found.interval.upper, expected.interval.upper, trial, all);
  }
}

InferenceOptions random_request(Simulation& simulation, bool must_know_sigma) {
  InferenceOptions options{testing::random_options(simulation)};
  if (must_know_sigma || simulation.integer(0, 2) == 0) options.sigma = 1;
  return options;
}

TEST(Rivals, AreAllFoundAmongCorrelatedColumns) {
  testing::for_seeds(30, [](unsigned seed) {
    Simulation simulation(seed % 3 == 0 ? 14 : seed % 3 == 1 ? 40 : 400, seed);
    simulation.add_correlated(10, seed % 2 == 0 ? 0.3 : 0.9);
    const Dataset data = simulation.finish(simulation.integer(0, 6), seed % 5 == 0 ? 0.05 : 1);
    expect_every_rival_found(data, random_request(simulation, false));
  });
}

TEST(Rivals, AreAllFoundAmongFactorsAndDependentColumns) {
  testing::for_seeds(20, [](unsigned seed) {
    Simulation simulation(50, seed);
    simulation.add_correlated(6, 0.5);
    simulation.add("sum", testing::plus(simulation["x1"], simulation["x2"]));
    const testing::Vector effect = simulation.add_factor("soil", 4);
    simulation.add_factor("site", 3);
    const Dataset data = simulation.finish(4, 1, effect);
    expect_every_rival_found(data, random_request(simulation, false));
  });
}

TEST(Rivals, AreAllFoundUnderHeredityAndOnWideData) {
  testing::for_seeds(20, [](unsigned seed) {
    const bool wide = seed % 2 == 0;
    Simulation simulation(wide ? 10 : 40, seed);
    simulation.add_correlated(4, 0.3);
    const Dataset data = simulation.finish(3, 1);
    InferenceOptions options = random_request(simulation, wide);
    options.selection.interactions = true;
    options.selection.heredity = testing::Names{"none", "weak", "strong"}[seed % 3];
    if (seed % 5 == 0) options.selection.keep = {"x1:x2"};
    expect_every_rival_found(data, options);
  });
}

}  // namespace
}  // namespace varsieve::selective
