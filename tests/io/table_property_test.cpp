#include <bit>
#include <cstdint>
#include <cstdlib>
#include <random>

#include "io/table_support.hpp"

namespace varsieve::test {
namespace {

class Dice {
 public:
  explicit Dice(int seed) : engine_(seed) {}

  std::size_t below(std::size_t bound) { return engine_() % bound; }
  std::string pick(const std::vector<std::string>& from) { return from[below(from.size())]; }

  std::string digits(std::size_t count) {
    std::string text;
    while (text.size() < count) text += static_cast<char>('0' + below(10));
    return text;
  }

  std::string numeral() {
    std::string text = pick({"", "-"});
    text += digits(1 + below(10));
    if (below(4) > 0) text += concat(".", digits(below(12)));
    if (below(8) == 0) text += concat("e", static_cast<int>(below(700)) - 350);
    return text;
  }

 private:
  std::mt19937_64 engine_;
};

std::string in_quotes(std::string_view cell) {
  std::string text = "\"";
  for (const char byte : cell) text.append(byte == '"' ? 2 : 1, byte);
  return text + '"';
}

TEST(TableProperty, NumbersMatchStrtodToTheLastBit) {
  Dice dice(1);
  std::vector<std::string> numerals(50'000);
  for (std::string& numeral : numerals) numeral = dice.numeral();
  Job job = shell_job(2);
  const Dataset data = io::parse_table(concat("y\n", join(numerals, "\n")), "", {}, job);
  ASSERT_EQ(data.rows(), numerals.size());
  for (std::size_t i = 0; i < numerals.size(); ++i) {
    ASSERT_EQ(std::bit_cast<std::uint64_t>(data.columns[0][i]),
              std::bit_cast<std::uint64_t>(std::strtod(numerals[i].c_str(), nullptr)))
        << numerals[i];
  }
}

/// A table as a file, and what reading it must give.
struct Written {
  std::string text;
  std::vector<double> numbers = {};
  std::vector<std::string> words = {};
  std::vector<std::size_t> lines = {};
};

/// Most line ends lie inside quotes, before what looks like a row, so that blocks start there.
Written write_table(Dice& dice, std::size_t rows) {
  const std::string separator = dice.pick({",", ";", "\t", " "});
  const std::string end = dice.pick({"\n", "\r\n", "\r"});
  const std::string decoy = concat("a", end, "x", separator, "\"", end, "1", separator, "2");
  Written table{concat("y", separator, "g", end)};
  for (std::size_t row = 0, line = 2; row < rows; ++row) {
    for (; dice.below(20) == 0; ++line) table.text += end;
    const std::string number = concat(dice.below(1000), ".5");
    const std::string word = dice.pick({"plain", "é;, \"so\"", decoy, decoy});
    table.text += concat(dice.below(2) == 0 ? number : in_quotes(number), separator,
                         word == "plain" ? word : in_quotes(word), end);
    table.numbers.push_back(std::stod(number));
    table.words.push_back(word);
    table.lines.push_back(line);
    line += word == decoy ? 3 : 1;
  }
  return table;
}

TEST(TableProperty, WhatIsWrittenIsReadOnAnyNumberOfThreads) {
  for (int seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    const Written table = write_table(dice, seed < 6 ? 50'000 : 3 + dice.below(30));
    Job job = shell_job(1 + seed % 3);
    const Dataset data = io::parse_table(table.text, "", {}, job);
    ASSERT_EQ(data.lines, table.lines) << seed;
    ASSERT_EQ(data.columns.size(), 2U) << seed;
    EXPECT_TRUE(cells_of(data.columns[0]) == cells_of(Column::view("", table.numbers))) << seed;
    EXPECT_TRUE(cells_of(data.columns[1]) == cells_of(Column::text("", table.words))) << seed;
  }
}

TEST(TableProperty, TextThatComesLateKeepsEarlierCellsAsWritten) {
  Job job = shell_job(2);
  const std::string text = concat("y,x\n", repeated("1,2.50\n", 100'000), "1,12 mg\n");
  const Dataset data = io::parse_table(text, "", {}, job);
  EXPECT_EQ(data.columns[0].kind, Column::Kind::numeric);
  EXPECT_THAT(data.columns[1].levels, testing::ElementsAre("2.50", "12 mg"));
}

TEST(TableProperty, TheFirstFaultIsReportedOnAnyNumberOfThreads) {
  const std::string rows = repeated("1,2\n", 100'000);
  for (const char* fault : {"3\n", "3,\xFF\n"}) {
    const std::string text = concat("y,x\n", rows, fault, rows, fault, rows);
    for (const int threads : {1, 2, 5}) {
      EXPECT_THAT(read(text, {}, threads), refused_with("line 100002:"));
    }
  }
}

}  // namespace
}  // namespace varsieve::test
