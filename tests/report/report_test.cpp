#include "varsieve/report.hpp"

#include <cmath>
#include <sstream>

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "io/json.hpp"
#include "io/unicode.hpp"
#include "support/simulation.hpp"

namespace varsieve::testing {
namespace {

using ::testing::HasSubstr;

Dataset with_signal(int rows, int columns, int effects, unsigned seed = 1) {
  Simulation simulation(rows, seed);
  simulation.add_correlated(columns, 0.4);
  return simulation.finish(effects, 1);
}

/// A full factorial in which a, c and their product are active.
Dataset factorial() {
  Simulation simulation(16, 1);
  Vector effect(16);
  for (unsigned factor = 0; factor < 4; ++factor) {
    Vector levels;
    for (unsigned run = 0; run < 16; ++run) levels.push_back((run >> factor & 1U) == 1 ? 80 : 60);
    simulation.add(std::string(1, static_cast<char>('a' + factor)), levels);
  }
  for (int run = 0; run < 16; ++run) {
    const double a = (simulation["a"][run] - 70) / 10;
    const double c = (simulation["c"][run] - 70) / 10;
    effect[run] = 5 * a - 4 * c + 3 * a * c;
  }
  return simulation.finish(0, 0.01, effect);
}

TEST(Report, IsWhatItsPartsGive) {
  const Dataset data = with_signal(120, 8, 3);
  const Report whole = report(data);
  ASSERT_TRUE(whole.inference && whole.assessment && whole.stability);
  EXPECT_EQ(whole.selection.selected, select(data).selected);
  EXPECT_EQ(whole.inference->tests.at(0).p_value, infer(data).tests.at(0).p_value);
  EXPECT_EQ(whole.assessment->estimates[1].value,
            assess(data, {.repeats = whole.assessment->repeats}).estimates[1].value);
  EXPECT_EQ(whole.stability->procedures[0].same_model,
            assess(data, {.resample = "bootstrap"}).procedures[0].same_model);
  double squares = 0;
  for (const Report::Residual& row : whole.residuals) squares += row.residual * row.residual;
  EXPECT_NEAR(squares, whole.selection.rss, 1e-9);
  EXPECT_EQ(note_of(whole.notes, "no_better_than_baseline") + note_of(whole.notes, "giveaway"), "");
}

TEST(Report, AFactorOfManyLevelsDoesNotPassForStableByFittingRepeatedRows) {
  Simulation simulation(80, 2);
  simulation.add_correlated(24, 0);
  simulation.add_factor("maker", 30);
  const Dataset data = simulation.finish(2, 0.5);
  const Report found = report(data, {.effort = 4});
  ASSERT_TRUE(found.stability);
  for (const TermFrequency& term : found.stability->procedures[0].frequencies)
    EXPECT_TRUE(term.selected || term.frequency < 0.3) << term.term;
  EXPECT_THAT(
      note_of(assess(data, {.method = {"forward"}, .resample = "bootstrap", .repeats = 2}).notes,
              "bootstrap_overfits"),
      HasSubstr("repeated rows"));
}

TEST(Report, ASaturatedExperimentKeepsItsBalance) {
  const Report found = report(factorial(), {.selection = {.interactions = true}});
  EXPECT_FALSE(found.stability);
  EXPECT_THAT(note_of(found.notes, "no_stability"), HasSubstr("balance"));
}

TEST(Report, PassesOptionsOnToItsParts) {
  const Report found = report(with_signal(60, 5, 2), {.selection = {.criterion = "cp"},
                                                      .route = "randomize",
                                                      .sigma = 1,
                                                      .effort = 0.01,
                                                      .folds = 4,
                                                      .repeats = 3});
  EXPECT_EQ(found.inference.value_or(Inference()).route, "randomize");
  EXPECT_EQ(found.inference.value_or(Inference()).sigma.source, "given");
  EXPECT_EQ(found.assessment.value_or(Assessment()).resamples, 12);
}

TEST(Report, SaysWhatIsWrongWithAModel) {
  const Dataset data = with_signal(80, 6, 2);
  const Vector y = cells_of(column_of(data, "y"));
  const ReportOptions quick{.effort = 0.01};
  EXPECT_THAT(note_of(report(with_signal(80, 6, 0), quick).notes, "no_better_than_baseline"),
              HasSubstr("the mean"));
  const Dataset leaky = with_column(data, "x6", plus(y, cells_of(column_of(data, "x6")), 0.01));
  EXPECT_THAT(note_of(report(leaky, quick).notes, "giveaway"),
              HasSubstr("\"x6\" all but gives away"));
  EXPECT_THAT(note_of(report(binary(leaky), quick).notes, "giveaway"), HasSubstr("\"x6\""));

  Simulation twins(80, 2);
  twins.add_correlated(2, 0.99999);
  EXPECT_THAT(note_of(report(twins.finish(1, 1), quick).notes, "close_rivals"),
              HasSubstr("about as good"));
}

TEST(Report, ScalesItsResamplingAndSaysWhatItLeftOut) {
  const Dataset wide = with_signal(60, 1500, 2);
  const Report small = report(wide, {.selection = {.method = "forward"}, .effort = 0.02});
  EXPECT_EQ(small.assessment.value_or(Assessment()).resamples, 5);
  EXPECT_THAT(note_of(small.notes, "no_stability"), HasSubstr("budget"));
  EXPECT_TRUE(report(wide, {.selection = {.method = "forward"}, .effort = 0.3}).stability);

  const Report several =
      report(with_signal(40, 6, 2), {.selection = {.y = {"y", "x1"}}, .effort = 0.05});
  EXPECT_THAT(note_of(several.notes, "no_tests"), HasSubstr("several responses"));
  EXPECT_TRUE(several.assessment);
}

TEST(Report, FindsTheEffectsOfAnExperiment) {
  const Report found = report(factorial(), {.effort = 0.05});
  ASSERT_EQ(found.effects.size(), 10);
  for (const auto& [name, effect] : found.effects)
    EXPECT_NEAR(effect, name == "a" ? 10 : name == "c" ? -8 : name == "a:c" ? 6 : 0, 0.03) << name;
  EXPECT_THAT(note_of(found.notes, "two_level"), HasSubstr("interactions"));
  EXPECT_EQ(found.assessment.value_or(Assessment()).resample, "loo");
}

struct Case {
  std::string task;
  Dataset data;
  Record options;
  Names pictures;
};

/// Every task that reads a table, with columns that have these names in turn.
std::vector<Case> cases_named(const std::function<std::string(int)>& name_of) {
  const auto renamed = [&](Dataset data) {
    for (int j = 0; Column & column : data.columns) column.name = name_of(j++);
    data.response = data.columns.back().name;
    return data;
  };
  const Dataset data = renamed(with_signal(90, 7, 3));
  return {{"report",
           data,
           {{"effort", 0.1}},
           {"intervals", "errors", "frequencies", "sizes", "models", "residuals"}},
          {"report", renamed(factorial()), {{"effort", 0.1}, {"interactions", true}}, {"effects"}},
          {"report", renamed(binary(with_signal(90, 5, 2))), {{"effort", 0.1}}, {"residuals"}},
          {"select",
           data,
           {{"method", "tabu"}, {"interactions", true}, {"starts", 3}},
           {"trace", "models"}},
          {"select", data, {{"method", "lasso"}, {"criterion", "cv"}}, {"cv"}},
          {"select",
           data,
           {{"y", Names{name_of(0), name_of(1), name_of(2), name_of(7)}}},
           {"precision"}},
          {"select", data, {{"method", "stepwise"}, {"all_sizes", true}}, {"sizes"}},
          {"path", data, {{"interactions", true}}, {"path"}},
          {"path", data, {{"method", "dantzig"}}, {"path"}},
          {"infer", data, {{"method", "lar"}, {"steps", 3}, {"naive", true}}, {"intervals"}},
          {"assess",
           data,
           {{"method", Names{"exact", "forward", "lasso criterion=cv", "scad",
                             "tabu starts=1 tenure=2", "mcp", "lar"}},
            {"resample", "bootstrap"},
            {"repeats", 5}},
           {"errors", "frequencies"}},
          {"focus", data, {{"coefficient", name_of(1)}, {"averaging", "aic"}}, {"fic"}},
          {"graphical_lasso", data, {{"matrix", "correlation"}, {"penalty", 0.1}}, {"precision"}}};
}

std::string times(const std::string& text, int count) {
  return count == 0 ? "" : text + times(text, count - 1);
}

TEST(Summaries, FitEightyColumnsWithLongAndWideNames) {
  const Unicode unicode = io::unicode();
  const Names stems{times("long_name_", 12), times("血圧", 30), times("ge\u0301ne ", 20),
                    times("давление", 7), "x"};
  for (const Case& one :
       cases_named([&](int j) { return stems[j % stems.size()] + std::to_string(j); })) {
    const std::string text = summarize(one.task, run(one.task, {one.data}, one.options), unicode);
    for (const std::string& line : split_at(text, '\n')) {
      EXPECT_LE(unicode.width(line), 80) << one.task << ": " << line;
      EXPECT_FALSE(line.ends_with(' '));
    }
  }
}

TEST(Summaries, KeepNamesAsText) {
  for (const Case& one : cases_named([](int j) { return "<i>\x1b[2J\"&" + std::to_string(j); })) {
    const Value result = run(one.task, {one.data}, one.options);
    const std::string page = to_html(one.task, result, Provenance{"<i>"});
    EXPECT_THAT(page, HasSubstr("&lt;i&gt;\\x1b[2J\"&amp;"));
    EXPECT_EQ(page.find("<i>"), std::string::npos) << one.task;
    EXPECT_EQ((page + summarize(one.task, result)).find('\x1b'), std::string::npos) << one.task;
  }
}

TEST(Pictures, LieWithinTheirAxesAndSurviveJson) {
  for (const Case& one : cases_named([](int j) { return "x" + std::to_string(j); })) {
    const Value result = run(one.task, {one.data}, one.options);
    const Value all = pictures(one.task, result);
    for (const std::string& name : one.pictures)
      EXPECT_FALSE(all[name]["marks"].items().empty()) << one.task << " " << name;
    for (const auto& [name, picture] : all.record()) {
      for (const Value& mark : picture["marks"].items()) {
        for (const std::string field : {"x", "y", "x_end", "y_end"}) {
          const Vector limits = picture[field.substr(0, 1)]["limits"].numbers();
          for (const double value : mark[field].numbers())
            EXPECT_LE(std::abs((value - limits[0]) / (limits[1] - limits[0]) - 0.5), 0.5 + 1e-9)
                << name << " " << field;
        }
      }
    }
    std::istringstream saved(io::to_json(result));
    EXPECT_TRUE(io::to_json(pictures(one.task, io::parse_json(saved))) == io::to_json(all))
        << one.task;
  }
}

}  // namespace
}  // namespace varsieve::testing
