#include "varsieve/screen.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "experiments/run_sheets.hpp"
#include "io/json.hpp"

namespace varsieve::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Settings = std::map<std::string, double>;
using Response = std::function<double(Settings&)>;

/// The sheet of a plan, with these results and a little noise.
Table carry_out(const Screening& step, const Response& response) {
  Table sheet = step.plan.value_or(StagePlan()).runs;
  const Vector noise = Simulation(static_cast<int>(sheet.rows.size()), 1).noise(0.05);
  for (std::size_t run = 0; run < sheet.rows.size(); ++run) {
    Settings settings;
    for (std::size_t j = 0; j < sheet.columns.size(); ++j)
      settings[sheet.columns[j]] = sheet.rows[run][j].number();
    sheet.rows[run].back() = response(settings) + noise[run];
  }
  return sheet;
}

/// The next step, with the plan and the results taken through files.
Screening go_on(const Screening& step, const Table& results, const ScreenOptions& options = {}) {
  std::istringstream json(io::to_json(step.plan.value_or(StagePlan()).saved));
  return screen(options, parse_csv(to_csv(results)), io::parse_json(json));
}

StageAnalysis analysis_of(const Screening& step) {
  return step.analysis.value_or(StageAnalysis());
}

/// Five groups of two: a1 and a2 in A, and so on.
ScreenOptions in_pairs(const std::string& signs = "+") {
  ScreenOptions options{.signs = signs};
  for (const char group : std::string("abcde")) {
    for (const char member : {'1', '2'}) {
      options.factor.push_back({group, member});
      options.group.push_back({group, member, '=', char(group - 'a' + 'A')});
    }
  }
  return options;
}

StageAnalysis first_analysis(const ScreenOptions& plan, const Response& response,
                             ScreenOptions options = {}) {
  const Screening first = screen(plan);
  options.analyse = true;
  return analysis_of(go_on(first, carry_out(first, response), options));
}

TEST(Screens, FindTheActiveEffectsInTwoStages) {
  const Response truth = [](Settings& x) {
    return 9 * x["x3"] - 7 * x["x11"] + 6 * x["x3"] * x["x11"];
  };
  for_seeds(6, [&](unsigned seed) {
    const Screening first =
        screen({.factors = 17, .signs = "++++++++++-++++++", .seed = int(seed)});
    for (const Screening::Group& group : first.groups) EXPECT_NEAR(group.factors.size(), 3.5, 0.5);
    EXPECT_EQ(carry_out(first, truth).rows.size(), 16);
    const Screening second = go_on(first, carry_out(first, truth));
    EXPECT_EQ(carry_out(second, truth).rows.size(), analysis_of(second).carried_effects.size() + 5);
    const Screening last =
        go_on(second, carry_out(second, truth), {.method = "r2", .increment = 1});
    EXPECT_EQ(last.active, (Names{"x3", "x11", "x3:x11"}));
    EXPECT_NEAR(analysis_of(last).selected.at(1).value, -7, 0.1);
    EXPECT_FALSE(last.plan);
  });
}

TEST(Screens, SignsKeepOppositeEffectsFromCancelling) {
  const Response truth = [](Settings& x) { return 8 * x["a1"] - 8 * x["a2"] + 8 * x["c1"]; };
  EXPECT_THAT(first_analysis(in_pairs("+"), truth).carried_factors, ElementsAre("c1", "c2"));
  EXPECT_THAT(first_analysis(in_pairs("+-++++++++"), truth).carried_factors,
              ElementsAre("a1", "a2", "c1", "c2"));
}

TEST(Screens, PairsAcrossGroupsGoOnOnlyIfSelectedUnlessClassical) {
  const Response mains = [](Settings& x) { return 8 * x["a1"] + 8 * x["b1"]; };
  const Response pair = [](Settings& x) { return 8 * x["a1"] * x["b2"]; };
  const Names all{"a1", "a2", "b1", "b2", "a1:a2", "a1:b1", "a1:b2", "a2:b1", "a2:b2", "b1:b2"};
  ScreenOptions plan = in_pairs();
  EXPECT_THAT(first_analysis(plan, mains).carried_effects,
              ElementsAre("a1", "a2", "b1", "b2", "a1:a2", "b1:b2"));
  EXPECT_EQ(first_analysis(plan, pair).carried_effects, all);
  plan.classical = true;
  EXPECT_EQ(carry_out(screen(plan), mains).rows.size(), 8);
  EXPECT_EQ(first_analysis(plan, mains).carried_effects, all);
}

TEST(Screens, NoiseFactorsGoOnOnlyBesideControlFactors) {
  ScreenOptions plan = in_pairs();
  plan.noise = {"d1", "d2", "e1", "e2"};
  const Response noise_alone = [](Settings& x) { return 8 * x["d1"]; };
  const Response both = [](Settings& x) { return 8 * x["d1"] + 8 * x["a1"]; };
  const Response robustness = [](Settings& x) { return 8 * x["d1"] + 8 * x["a1"] * x["d2"]; };
  EXPECT_THAT(first_analysis(plan, both).carried_factors, ElementsAre("a1", "a2"));
  const Screening first = screen(plan);
  const Screening second = go_on(first, carry_out(first, robustness));
  EXPECT_THAT(analysis_of(second).carried_effects,
              ElementsAre("a1", "a2", "d1", "d2", "a1:a2", "a1:d1", "a1:d2", "a2:d1", "a2:d2"));
  EXPECT_EQ(go_on(second, carry_out(second, robustness), {.increment = 1}).active, Names{"a1:d2"});
  plan.classical = true;
  EXPECT_THAT(first_analysis(plan, noise_alone).carried_factors, IsEmpty());
  EXPECT_THAT(first_analysis(plan, both).carried_factors, ElementsAre("a1", "a2", "d1", "d2"));
  for (const auto& group : screen({.factors = 9, .signs = "?", .noise = {"x2", "x5"}}).groups)
    EXPECT_EQ(group.noise, group.factors == (Names{"x2", "x5"}));
}

TEST(Screens, ThePresetsRuleCanBlockEveryEffectAndTheDefaultDoesNot) {
  const Response five = [](Settings& x) { return x["a1"] + x["b1"] + x["c1"] + x["d1"] + x["e1"]; };
  const Screening first = screen(in_pairs());
  const Screening blocked = go_on(first, carry_out(first, five), {.preset = "screening"});
  EXPECT_EQ(blocked.active, Names{});
  EXPECT_THAT(note_of(blocked.notes, "blocked"), ::testing::HasSubstr("24.8 points"));
  EXPECT_EQ(first_analysis(in_pairs(), five).selected.size(), 5);
  EXPECT_EQ(first_analysis(in_pairs(), five, {.increment = 15, .threshold = 70}).selected.size(),
            4);
}

TEST(Screens, AnyMethodOfSelectCanAnalyseAStage) {
  const Response truth = [](Settings& x) { return 8 * x["a1"] + 6 * x["a2"] * x["d1"]; };
  for (const char* method :
       {"dantzig", "lasso", "scad", "exact criterion=maic", "forward alpha-in=0.001"}) {
    EXPECT_THAT(first_analysis(in_pairs(), truth, {.method = method, .preset = "screening"})
                    .carried_factors,
                ::testing::IsSupersetOf({"a2", "d1"}))
        << method;
  }
}

TEST(Screens, ATableGivesLevelsSignsGroupsAndNominalSettings) {
  const Screening first =
      screen({.y = "yield"}, parse_csv("name,low,high,sign,group,nominal\nheat,150,200,+,oven,"
                                       "\ntime,10,30,-,oven,\nspeed,1,3,?,belt,2.5\n"));
  const Table results = carry_out(first, [](Settings& x) { return x["heat"]; });
  for (const Vector& run : numbers_in(results)) EXPECT_EQ(run[1] == 200, run[2] == 10);
  const Table second = carry_out(go_on(first, results), [](Settings&) { return 0; });
  EXPECT_THAT(second.columns, ElementsAre("run", "heat", "time", "speed", "yield"));
  for (const Vector& run : numbers_in(second)) EXPECT_EQ(run[3], 2.5);
}

TEST(Screens, ResultsMayBeSortedButMustMatchThePlan) {
  const Screening first = screen(in_pairs());
  const Table results = carry_out(first, [](Settings& x) { return x["b1"]; });
  const auto edited = [&](const std::function<void(Table&)>& edit) {
    return [&, edit] {
      Table changed = results;
      edit(changed);
      return analysis_of(go_on(first, changed)).carried_factors;
    };
  };
  EXPECT_THAT(edited([](Table& t) { std::ranges::reverse(t.rows); })(), ElementsAre("b1", "b2"));
  EXPECT_THAT(edited([](Table& t) { t.rows.pop_back(); }), is_refused_with("15 rows"));
  EXPECT_THAT(edited([](Table& t) { t.rows[3][0] = 1; }), is_refused_with("each once"));
  EXPECT_THAT(edited([](Table& t) { t.rows[3][2] = -t.rows[3][2].number(); }),
              is_refused_with("line 5, column \"a2\""));
  EXPECT_THAT(edited([](Table& t) { t.rows[6].back() = {}; }),
              is_refused_with("run 7 of stage 1 has no"));
  EXPECT_THAT(edited([](Table& t) { t.columns[1] = "A"; }), is_refused_with("no column \"a1\""));
}

TEST(Screens, ADamagedPlanIsRefused) {
  const Screening first = screen(in_pairs());
  const Response truth = [](Settings& x) { return x["b1"] * x["c1"]; };
  const Screening second = go_on(first, carry_out(first, truth));
  const Dataset results = parse_csv(to_csv(carry_out(second, truth)));
  const Record saved = second.plan.value_or(StagePlan()).saved.record();
  ASSERT_FALSE(saved.empty());
  for (std::size_t field = 0; field < saved.size(); ++field) {
    Record damaged = saved;
    damaged[field].value = 99;
    EXPECT_THAT([&] { screen({}, results, damaged); }, is_refused_with("saved plan")) << field;
  }
}

TEST(Screens, UnclearRequestsAreRefused) {
  const std::vector<std::pair<ScreenOptions, std::string>> cases{
      {{.factors = 10}, "Opposite effects"},
      {{.factors = 10, .signs = "++"}, "2 marks for 10"},
      {{.factors = 3, .signs = "+", .groups = 4}, "cannot make 4 groups"},
      {{.factors = 3, .signs = "+", .group = {"x1=A"}}, "has no group"},
      {{.factors = 2, .signs = "+", .noise = {"x1"}, .group = {"x1=A", "x2=A"}}, "mixes"},
      {{.factors = 10, .signs = "+", .runs = 12}, "at least 16 runs"},
      {{.factors = 10, .signs = "+", .y = "x1"}, "no factor has"},
      {{.analyse = true}, "nothing to analyse"}};
  for (const auto& one : cases)
    EXPECT_THAT([&] { screen(one.first); }, is_refused_with(one.second));
}

}  // namespace
}  // namespace varsieve::testing
