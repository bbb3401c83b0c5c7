#include "data/text_column.hpp"

#include <ctime>
#include <numeric>
#include <random>

#include "io/table_support.hpp"
#include "varsieve/limits.hpp"

namespace varsieve::test {
namespace {

using Cells = std::vector<std::string>;
using testing::ElementsAre;

/// The outcome of interpreting a text column x of t.csv, with the codes of any notes.
std::string interpret(const Cells& cells, LevelCase level_case = LevelCase::automatic) {
  return outcome([&] {
    Job job = shell_job();
    const Dataset data{.columns = {Column::text("x", cells)}, .source = "t.csv"};
    const std::optional<Column> column = interpret_text(data, data.columns[0], level_case, job);
    return (column ? cells_of(*column) : "nothing") + note_codes(job);
  });
}

TEST(TextColumn, NumeralsAreNumbers) {
  EXPECT_EQ(interpret({" 1.5", "+2", "\u22123e2", "NA", "", "#N/A", "Inf"}),
            "1.5 2 -300 NA NA NA Inf");
  EXPECT_EQ(interpret({"n/a", "."}), "NA NA");
}

TEST(TextColumn, IsoDatesAreDaysSince1970) {
  EXPECT_EQ(interpret({"1970-01-01", "1969-12-31 18:00", "2024-02-29T12:00:00.000Z", "NaT",
                       "1970-01-02T01:30:00+01:30", "1970-01-01 00:00:00 -0600"}),
            "0 -0.25 19782.5 NA 1 0.25");
  EXPECT_THAT(interpret({"2023-02-28", "2023-02-29"}), refused_with("row 2", "not an ISO date"));
}

TEST(TextColumn, IsoDatesAgreeWithTheCLibrary) {
  std::mt19937_64 engine(1);
  for (int i = 0; i < 1000; ++i) {
    const std::time_t seconds = static_cast<std::time_t>(engine() % 8'000'000'000) - 2'000'000'000;
    std::string text(19, ' ');
    std::strftime(text.data(), text.size() + 1, "%Y-%m-%dT%H:%M:%S", std::gmtime(&seconds));
    EXPECT_NEAR(parse_iso_date(text).value_or(0) * 86'400, seconds, 1e-5) << text;
  }
}

TEST(TextColumn, OrdinaryLevelsMakeAFactor) {
  for (const Cells& levels : std::vector<Cells>{{"None", "Na"},
                                                {"+", "-"},
                                                {"1st", "2nd"},
                                                {"18-24", "65+"},
                                                {"<=50K", ">50K"},
                                                {"4WD", "2WD"},
                                                {"2019-20", "2020-21"},
                                                {"May", "June"},
                                                {"(0,5]", "(5,10]"},
                                                {"08:00-09:00", "09:00-10:00"},
                                                {"b1", "b2"}}) {
    EXPECT_EQ(interpret({levels[0], levels[1], "NA", levels[0]}),
              concat("<", levels[0], "> <", levels[1], "> NA <", levels[0], ">"));
  }
  EXPECT_EQ(interpret({"5 mg", "10 mg", "5 mg"}), "<5 mg> <10 mg> <5 mg> [quantities_as_levels]");
}

TEST(TextColumn, AStrayCellIsAnError) {
  for (const char* stray : {"12 mg", "<5", "about 3", "?", "2024-01-31", "1,5"}) {
    EXPECT_THAT(
        interpret({"1", stray, "2.5"}),
        refused_with("t.csv, row 2, column \"x\"", quote(stray), "--categorical x", "--ignore x"));
  }
  EXPECT_THAT(interpret({"1", "2", "<LOD", "<LOD", "<LOD"}), refused_with("row 3"));
  EXPECT_THAT(interpret({"1,5", "2,5", "oops", "3,5"}), refused_with("row 3"));
}

TEST(TextColumn, DressedNumbersAreNeverAFactorOrAnIdentifier) {
  for (const char* pattern :
       {"#,5",      "#,000",          "#.000,5",      "# 000",      "#'000",
        "#%",       "#,5 %",          "$#",           "-$#,000.50", "#,50 €",
        "CHF #",    "(#.5)",          "#-",           "'#",         "#,5E-03",
        "#/1/2024", "0#.01.24 10:30", "2024/1/#",     "# Jan 2024", "Jan #, 2024",
        "#-Mar",    "# janv. 2024",   "2024年1月#日", "2024-0#",    "#:30"}) {
    Cells cells;
    for (const char digit : {'1', '2', '3'}) {
      cells.emplace_back(pattern);
      cells.back()[cells.back().find('#')] = digit;
    }
    EXPECT_THAT(interpret(cells), refused_with("row 1", quote(cells[0])));
    EXPECT_THAT(interpret({cells[0], cells[0], cells[1], cells[1]}), refused_with("row 1"));
  }
  EXPECT_THAT(interpret({"１２", "１２"}), refused_with("plain number"));
  EXPECT_THAT(interpret({"1,5", "2,5"}), refused_with("--decimal"));
  EXPECT_THAT(interpret({"1.5kg", "2kg", "7kg"}), refused_with("Remove the unit"));
}

TEST(TextColumn, IdentifiersAreSetAside) {
  Cells names;
  for (std::size_t i = 0; i <= limits::levels; ++i) names.push_back(concat("id", i));
  names.emplace_back("id0");
  EXPECT_EQ(interpret(names), "nothing [identifier]");
  const Cells once = names;
  names.insert(names.end(), once.begin(), once.end());
  EXPECT_THAT(interpret(names), refused_with("2000", "--ignore x"));
}

TEST(TextColumn, RespellingsMerge) {
  EXPECT_EQ(interpret({"yes", "Yes", "YES", "Yes", "no", "No", "no"}),
            "<Yes> <Yes> <Yes> <Yes> <no> <no> <no> [levels_merged]");
  EXPECT_EQ(interpret({"Été", "ÉTÉ", "Été"}), "<Été> <Été> <Été> [levels_merged]");
  EXPECT_EQ(interpret({"e\u0301", "\u00E9 "}, LevelCase::keep), "<\u00E9> <\u00E9>");
}

TEST(TextColumn, CaseThatMayCarryMeaningNeedsTheOption) {
  for (const Cells& pair : std::vector<Cells>{{"A", "a"},
                                              {"AA", "Aa"},
                                              {"AABB", "aabb"},
                                              {"AAA", "aaa"},
                                              {"mW", "MW"},
                                              {"mPa", "MPa"},
                                              {"type A", "type a"}}) {
    const Cells cells = {pair[0], pair[1], pair[0]};
    const auto with = [&](const std::string& middle) {
      return concat("<", pair[0], "> <", middle, "> <", pair[0], ">");
    };
    EXPECT_THAT(interpret(cells), refused_with("row 2", "--level-case keep", "--level-case merge"));
    EXPECT_EQ(interpret(cells, LevelCase::keep), with(pair[1]));
    EXPECT_EQ(interpret(cells, LevelCase::merge), with(pair[0]) + " [levels_merged]");
  }
}

TEST(TextColumn, LevelsThatLookAlikeGetANote) {
  for (const char* twin : {"red clay.", "red\u00A0clay", "red  clay", "Ｒｅｄ clay"}) {
    EXPECT_THAT(interpret({"red clay", twin}), testing::EndsWith("[levels_alike]"));
  }
}

TEST(AsFactor, OrdersLevels) {
  Job job = shell_job();
  const auto levels = [&](const Column& column) {
    return as_factor({}, column, LevelCase::automatic, job).levels;
  };
  EXPECT_THAT(levels(Column::text("x", {"b", "C", "NA", "a"})), ElementsAre("C", "a", "b"));
  EXPECT_THAT(levels(Column::text("x", {"10", "9", "007"})), ElementsAre("007", "9", "10"));
  EXPECT_THAT(levels(Column::numbers("x", {10, 9, NAN, -0.0, 0})), ElementsAre("0", "9", "10"));
  EXPECT_EQ(note_codes(job), "");
  std::vector<double> many(limits::levels + 1);
  std::iota(many.begin(), many.end(), 0);
  EXPECT_THROW(levels(Column::view("x", many)), InputError);
}

TEST(AsFactor, KeepsDeclaredLevels) {
  Job job = shell_job();
  Column declared = Column::text("x", {"yes", "NA", "Yes"});
  declared.kind = Column::Kind::factor;
  EXPECT_THAT(as_factor({}, declared, LevelCase::merge, job).levels,
              ElementsAre("yes", "NA", "Yes"));
  EXPECT_EQ(note_codes(job), " [levels_alike]");
}

TEST(AsNumbers, StopsAtTheFirstCellThatIsNone) {
  Job job = shell_job();
  const auto convert = [&](const Cells& cells) {
    return outcome([&] { return cells_of(as_numbers({}, Column::text("w", cells), job)); });
  };
  EXPECT_EQ(convert({"2", "NA"}), "2 NA");
  EXPECT_THAT(convert({"2", "low", "high", "low"}), refused_with("row 2", "\"low\""));
}

}  // namespace
}  // namespace varsieve::test
