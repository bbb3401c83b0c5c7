#include "varsieve/simulate.hpp"

#include <sstream>

#include "api/experiment_fields.hpp"
#include "experiments/run_sheets.hpp"
#include "experiments/study/scenarios.hpp"
#include "io/json.hpp"

namespace varsieve::testing {
namespace {

StudyOptions small_study(int replicates, int first = 1) {
  return {.factors = {4, 8},
          .active_rate = {0.1, 0.3},
          .runs = {20},
          .method = {"lar", "group"},
          .replicates = replicates,
          .first_replicate = first,
          .threads = 1};
}

std::string results_of(const Study& study) {
  return io::to_json(to_fields(study)["results"]) + io::to_json(to_fields(study)["by_kind"]);
}

/// The last state of a study, taken through JSON.
Value state_after(const StudyOptions& options, const Context& context = {}) {
  std::istringstream json;
  simulate(options, {.checkpoint = [&](const Value& now) { json.str(io::to_json(now)); }}, context);
  return io::parse_json(json);
}

Study::Outcome only_outcome(const StudyOptions& options) {
  return simulate(options).scenarios.at(0).outcomes.at(0);
}

TEST(Studies, DrawsHaveTheExpectedNumberOfActiveEffects) {
  // A model of no terms has a size error of minus the number that are active.
  const Study study = simulate({.factors = {9},
                                .active_rate = {0.3},
                                .runs = {12},
                                .interaction_rates = {0.1, 0.3, 0.8},
                                .method = {"r2 increment=100"},
                                .replicates = 4000});
  const Study::Outcome& none = study.scenarios[0].outcomes[0];
  const double pairs = 36 * (0.1 * 0.49 + 0.3 * 0.42 + 0.8 * 0.09);
  EXPECT_NEAR(study.scenarios[0].expected_active, 2.7 + pairs, 1e-12);
  EXPECT_NEAR(none.main_effects.size_error.value, -2.7, 4 * none.main_effects.size_error.se);
  EXPECT_NEAR(none.main_effects.size_error.se, std::sqrt(9 * 0.3 * 0.7 / 4000), 1e-3);
  EXPECT_NEAR(none.interactions.size_error.value, -pairs, 4 * none.interactions.size_error.se);
  EXPECT_NEAR(none.main_effects.sensitivity.value, std::pow(0.7, 9), 0.012);
}

TEST(Studies, PowerIsThatOfTheNormalDistribution) {
  // With the variance known, Cp keeps each orthogonal effect whose z exceeds the root of 2.
  const auto found = only_outcome({.factors = {4},
                                   .runs = {16},
                                   .main_effects_only = true,
                                   .inactive_sd = 0,
                                   .error_sd = 2,
                                   .effect = {"x2=1"},
                                   .method = {"forward criterion=cp sigma=2"},
                                   .replicates = 4000});
  const auto beyond = [](double z) { return std::erfc(z / std::sqrt(2.0)) / 2; };
  const double cut = std::sqrt(2.0);
  EXPECT_NEAR(found.overall.type1.value, 2 * beyond(cut), 4 * found.overall.type1.se);
  EXPECT_NEAR(found.overall.sensitivity.value, beyond(cut - 2) + beyond(cut + 2),
              4 * found.overall.sensitivity.se);
}

TEST(Studies, MeasuresAreThoseOfSelectOnTheSameDraws) {
  StudyOptions options{.factors = {7},
                       .active_rate = {0.25},
                       .effect_mean = {5},
                       .runs = {18},
                       .preset = "screening",
                       .replicates = 25};
  Job job;
  const Scenarios scenarios(options, {}, job);
  const World world = scenarios.world_of(scenarios.list()[0]);
  const auto runs = design({.factors = 7, .runs = 18, .interactions = true, .optimality = "bayes"});
  const Dataset table = parse_csv(to_csv(runs.runs));
  const Matrix columns = world.model.columns(Scenarios(options, table, job).own_design());
  for (const char* method : {"dantzig", "scad", "stepwise", "lasso"}) {
    double fdr = 0;
    double type1 = 0;
    for (int replicate = 0; replicate < 25; ++replicate) {
      const TrueEffects truth = world.draw(replicate);
      Stream errors = world.stream(Stream::Use::errors, replicate);
      Dataset data = table;
      data.columns.push_back(Column::numbers("y", world.respond(truth, columns, errors)));
      Names chosen = select(data, {.y = {"y"},
                                   .method = method,
                                   .preset = "screening",
                                   .interactions = true,
                                   .active_rate = 0.25})
                         .selected;
      const double size = std::max<double>(static_cast<double>(chosen.size()), 1);
      double inactive = 28;
      for (int j = 0; j < 28; ++j) {
        if (!truth.active[j]) continue;
        std::erase(chosen, world.model.effects[j].name(world.names));
        --inactive;
      }
      fdr += static_cast<double>(chosen.size()) / size / 25;
      type1 += static_cast<double>(chosen.size()) / inactive / 25;
    }
    options.method = {method};
    const auto found = simulate(options, {table}).scenarios[0].outcomes[0].overall;
    EXPECT_NEAR(found.fdr.value, fdr, 1e-9) << method;
    EXPECT_NEAR(found.type1.value, type1, 1e-9) << method;
  }
}

TEST(Studies, GroupScreeningRecoversClearEffectsIfTheirSignsAreKnown) {
  StudyOptions options{.factors = {10},
                       .inactive_sd = 0,
                       .error_sd = 0,
                       .effect = {"x1=9", "x7=-9"},
                       .method = {"group known_signs=1 r2 increment=1"},
                       .replicates = 900};
  const Study::Outcome known = only_outcome(options);
  EXPECT_EQ(known.overall.exact_recovery.value, 1);
  // The two share a group one time in nine. It then has 3 effects, where two groups have 6.
  EXPECT_NEAR(known.runs.value, 16 + 5 + 6 - 3.0 / 9, 4 * known.runs.se);
  options.method = {"group r2 increment=1"};
  const Study::Mean unknown = only_outcome(options).overall.sensitivity;
  EXPECT_NEAR(unknown.value, 8.0 / 9, 4 * unknown.se);
}

TEST(Studies, SplitResumedMergedOrThreadedTheyGiveTheSameBits) {
  const std::string whole = results_of(simulate(small_study(30)));
  const Value early = state_after(small_study(11));
  const Value late = state_after(small_study(19, 12));
  EXPECT_EQ(results_of(simulate(small_study(30), {.saved = {early}})), whole);
  EXPECT_EQ(results_of(simulate(small_study(0), {.saved = {late, early, late}})), whole);
  StudyOptions other = small_study(30);
  other.threads = 3;
  EXPECT_EQ(results_of(simulate(other)), whole);
  other.factors = {8};
  other.method = {"group"};
  EXPECT_EQ(results_of(simulate(small_study(30), {.saved = {state_after(other)}})), whole);
  other.seed = 2;
  EXPECT_THAT([&] { simulate(other, {.saved = {early}}); }, is_refused_with("seed=1"));
  EXPECT_THAT(
      [&] {
        simulate(small_study(0), {.saved = {early, state_after(small_study(9, 8))}});
      },
      is_refused_with("overlap"));
}

TEST(Studies, AnInterruptedStudyKeepsOnlyWholeReplicates) {
  StudyOptions options{.factors = {8},
                       .runs = {20},
                       .method = {"dantzig permutations=0", "group"},
                       .replicates = 300,
                       .threads = 2};
  int polls = 0;
  const Value state = state_after(options, {.interrupted = [&] { return ++polls > 4; }});
  EXPECT_EQ(results_of(simulate(options, {.saved = {state}})), results_of(simulate(options)));
  options.time_limit = 0;
  EXPECT_FALSE(simulate(options).finished);
}

TEST(Studies, TheCallerKeepsWatchWhileAnotherThreadFinishes) {
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> helper_began = false;
  std::atomic<int> watches = 0;
  const auto task = [&](std::size_t) {
    const bool helps = std::this_thread::get_id() != caller;
    if (helps) helper_began = true;
    while (helps ? watches < 2 : !helper_began) std::this_thread::yield();
  };
  parallel_for(2, 2, task, [&] { ++watches; });
  EXPECT_GE(watches, 2);
}

TEST(Studies, AMethodCanBeKeptOutOfLargeScenarios) {
  const Study study = simulate(
      {.factors = {4, 6}, .runs = {12}, .method = {"exact most_factors=5", "r2"}, .replicates = 3});
  EXPECT_EQ(study.scenarios[0].outcomes[0].method, "exact");
  EXPECT_EQ(study.scenarios[0].outcomes[0].proved, 1);
  EXPECT_EQ(study.scenarios[1].outcomes.size(), 1);
}

TEST(Studies, UnclearRequestsAreRefused) {
  const std::vector<std::pair<StudyOptions, std::string>> cases{
      {{}, "how many factors"},
      {{.factors = {10.5}}, "whole"},
      {{.factors = {100}}, "limit is 63"},
      {{.factors = {5}, .interaction_rates = {0.1}}, "three chances"},
      {{.factors = {5}, .effect = {"x1"}}, "x1=10"},
      {{.factors = {5}, .method = {"danzig"}}, "Did you mean \"dantzig\""},
      {{.factors = {5}, .method = {"lasso tenure=3"}}, "In the method \"lasso tenure=3\""},
      {{.factors = {5}, .method = {"tabu time_limit=1"}}, "cannot be set"},
      {{.factors = {5}, .method = {"lasso lar"}}, "more than one"},
      {{.factors = {5}, .method = {"group groups=6"}}, "cannot make 6"},
      {{.factors = {10}, .method = {"backward"}}, "too few"}};
  for (const auto& one : cases)
    EXPECT_THAT([&] { simulate(one.first); }, is_refused_with(one.second));
}

}  // namespace
}  // namespace varsieve::testing
