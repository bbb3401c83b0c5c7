#include "io/table_reader.hpp"

#include "io/table_support.hpp"
#include "varsieve/limits.hpp"

namespace varsieve::test {
namespace {

const std::string clean = "y: 1.5 -2 | g: <a> <b c> | x: 10 0.25";

TEST(TableReader, ReadsEveryLayoutAsTheCleanFile) {
  for (const char* text : {
           "y,g,x\n1.5,a,10\n-2,b c,0.25\n",
           "y,g,x\r\n1.5,a,10\r\n-2,b c,0.25\r\n",
           "y,g,x\r1.5,a,10\r-2,b c,0.25",
           "\uFEFF\"y\",g,x\n1.5,a,10\r\n-2,b c,0.25",
           "y;g;x\n1.5;a;10\n-2;b c;0.25\n",
           "y;g;x\n1,5;a;10\n-2;b c;0,25\n",
           "y\tg\tx\n1,5\ta\t10\n-2\tb c\t0,25\n",
           "y|g|x\n1.5|a|10\n-2|b c|0.25\n",
           "  y  g \t x \n 1.5  a  10\n-2  \"b c\"\t0.25  \n",
           "y g x\n1,5 a 10,0\n-2,0 \"b c\" 0,25\n",
           "y , g , x\n 1.5 , a , 10 \n-2, \"b c\" ,\t0.25\n",
           "\"y\",\"g\",\"x\"\n\"1.5\",\" a \",\"10\"\n\"-2\",\"b c\",\" 0.25\"\n",
           "\n\ny,g,x\n\n1.5,a,10\n  \n,,\n-2,b c,0.25\n,,\n\n",
           "y,g,x,\n1.5,a,10,\n-2,b c,0.25,\n",
           "y,g,x\n1.5,a,10,\n-2,b c,0.25,\n",
           "y,g,x,,\n1.5,a,10\n-2,b c,0.25,\n",
           "sep=;\ny;g;x\n1.5;a;10\n-2;b c;0.25\n",
           "y,g,x\n+15e-1,a,1E1\n\u22122.,b c\u00A0,.25\n",
       }) {
    EXPECT_EQ(read(text), clean) << text;
  }
}

TEST(TableReader, SkipsTitlesWithANote) {
  for (const char* title :
       {"Results\n", "Results,,\n,,\n", "Trial 7, final\n\n", "\"Big\" trial\n",
        "Exported,today\nBy,me\n", "Outcome,Inputs,\n", "# one\n# two\n", "Rows:,2,\n"}) {
    EXPECT_EQ(read(concat(title, "y,g,x\n1.5,a,10\n-2,b c,0.25\n")), clean + " [lines_skipped]")
        << title;
  }
  EXPECT_EQ(read("Title\ny,x\n1,2\n3,4\n"), "y: 1 3 | x: 2 4 [lines_skipped]");
  EXPECT_EQ(read("a,b\ny,x\n1,2\n", {.skip = 1}), "y: 1 | x: 2");
  EXPECT_THAT(read("y,x\n1,2\n", {.skip = 9}), refused_with("below the skipped lines"));
}

TEST(TableReader, IsNotMisledBySeparatorsInsideCells) {
  EXPECT_EQ(read("y,tags\n1,a;b;c\n2,d;e;f\n"), "y: 1 2 | tags: <a;b;c> <d;e;f>");
  EXPECT_EQ(read("arm name\ty\nArm 1\t3\nArm 2\t4\n"), "arm name: <Arm 1> <Arm 2> | y: 3 4");
  EXPECT_EQ(read("y,span\n1,from 1 to 5 days\n"), "y: 1 | span: <from 1 to 5 days>");
  EXPECT_EQ(read("soil\nred clay\ndark loam\n"), "soil: <red clay> <dark loam>");
  EXPECT_EQ(read("y:x\n1:2\n", {.separator = ":"}), "y: 1 | x: 2");
  EXPECT_THAT(read("y\n1\n", {.separator = "ab"}), refused_with("--separator ab"));
}

TEST(TableReader, KeepsNamesAndQuotedText) {
  EXPECT_EQ(read("\" y \",\"a,\"\"b\"\"\",y\n1,\"two\nlines\",5\" pipe\n"),
            " y : 1 | a,\"b\": <two\nlines> | y: <5\" pipe>");
  EXPECT_EQ(read("id,y\n007,1\n7,2\n", {.text_columns = {"id"}}), "id: <007> <7> | y: 1 2");
}

TEST(TableReader, GivesRowNamesAnEmptyName) {
  EXPECT_EQ(read(",y\n0,1.5\n1,2\n"), ": 0 1 | y: 1.5 2");
  EXPECT_EQ(read(",0,1\n0,5,6\n"), ": 0 | 0: 5 | 1: 6");
  EXPECT_EQ(read("\"y\" \"x\"\n\"1\" 5 6\n\"2\" 7 8\n"), ": 1 2 | y: 5 7 | x: 6 8");
  EXPECT_EQ(read("y\nMazda,5\nFiat,7\n"), ": <Mazda> <Fiat> | y: 5 7");
  EXPECT_THAT(read("y\n1,5\n2,5\n"), refused_with("line 2", "--separator"));
  EXPECT_THAT(read("y,x\n1.5,5,6\n2.5,7,8\n"), refused_with("line 2", "3 cells", "line 1 has 2"));
}

TEST(TableReader, AsksWhetherNumbersAreNames) {
  EXPECT_THAT(read("400,402\n1,2\n"), refused_with("line 1", "--header yes", "--header no"));
  EXPECT_THAT(read("a,1.5\nb,2\n"), refused_with("--header no"));
  EXPECT_EQ(read("400,402\n1,2\n", {.header = "yes"}), "400: 1 | 402: 2");
  EXPECT_EQ(read("400,402\n1,2\n", {.header = "no"}), "x1: 400 1 | x2: 402 2");
  EXPECT_EQ(read("y,400,402\n1,2,3\n"), "y: 1 | 400: 2 | 402: 3");
}

TEST(TableReader, ReadsThousandsSeparatorsOnlyWhenTheDecimalMarkIsCertain) {
  const std::string grouped = "y: 1234 1234567.5 [thousands_separators]";
  EXPECT_EQ(read("y,\n\"1,234\",\n\"1,234,567.5\",\n"), grouped);
  EXPECT_EQ(read("y;\n1.234;\n1.234.567,5;\n"), grouped);
  EXPECT_EQ(read("y;\n1\u00A0234;\n1 234 567,5;\n"), grouped);
  EXPECT_EQ(read("y;x\n1,234;1\n"), "y: <1,234> | x: 1");
  EXPECT_THAT(read("y;x\n1.234;1\n"), refused_with("line 2", "\"1.234\"", "--decimal"));
  EXPECT_EQ(read("y;x\n1.234;1\n", {.decimal = "."}), "y: 1.234 | x: 1");
  EXPECT_EQ(read("y,x\n\"1,5\",2\n"), "y: <1,5> | x: 2");
  EXPECT_EQ(read("y,x,z\n\"1,5\",2,3\n", {.decimal = ","}), "y: 1.5 | x: 2 | z: 3");
}

TEST(TableReader, KnowsMissingMarks) {
  EXPECT_EQ(read("y,x\n1,\n2,NA\n3,#DIV/0!\n4,.\n5,-Inf\n"), "y: 1 2 3 4 5 | x: NA NA NA NA -Inf");
  EXPECT_EQ(read("y,g\n-999,?\n?,a\n-9,b\n", {.missing_marks = {"-999", "?"}}),
            "y: NA NA -9 | g: NA <a> <b>");
}

TEST(TableReader, KeepsEmptyRowsIfAsked) {
  EXPECT_EQ(read("a,b\n1,2\n,\n\n3,4\n", {.keep_empty_rows = true}), "a: 1 NA 3 | b: 2 NA 4");
  EXPECT_EQ(read("a\n1\n\n3\n\n", {.keep_empty_rows = true}), "a: 1 NA 3");
}

TEST(TableReader, DropsARowOfTotalsOnlyIfItAddsUp) {
  EXPECT_EQ(read("g,y\na,1\nb,4\nTotal,5\n"), "g: <a> <b> | y: 1 4 [total_row]");
  EXPECT_EQ(read("g,y\na,1\nb,4\nc,5\nMean,3.33\n"), "g: <a> <b> <c> | y: 1 4 5 [total_row]");
  EXPECT_EQ(read("g,y\na,1\nTotal,7\n"), "g: <a> <Total> | y: 1 7 [total_row]");
  EXPECT_EQ(read("g,y\nTotal,1\nTotal,1\n"), "g: <Total> <Total> | y: 1 1");
}

TEST(TableReader, RecordsTheLineOfEachRow) {
  Job job = shell_job();
  const Dataset data = io::parse_table("y,g\r\n\r\n1,\"a\r\nb\"\r2,c\n", "t.csv", {}, job);
  EXPECT_THAT(data.lines, testing::ElementsAre(3, 5));
  EXPECT_EQ(data.source, "t.csv");
}

TEST(TableReader, NamesTheLineOfAFault) {
  EXPECT_THAT(read(""), refused_with("t.csv: the file is empty"));
  EXPECT_THAT(read(" \n,,\n"), refused_with("empty"));
  EXPECT_THAT(read("y,x\n\n"), refused_with("line 1", "no rows"));
  EXPECT_THAT(read("y,x\n1,2\n3\n4,5\n"), refused_with("t.csv, line 3", "1 cell"));
  EXPECT_THAT(read("y,x\n1,2\n3,4,5,6,7\n"), refused_with("line 3", "5 cells"));
  EXPECT_THAT(read("y x\n1 2\n3 \n4 5\n"), refused_with("line 3", "spaces"));
  EXPECT_THAT(read("y,x\n1,\"a\n2,b\n"), refused_with("line 2", "quote"));
  EXPECT_THAT(read("y;x\n1;\"a\n2;\"b\"\n"), refused_with("line 2", "quote"));
}

TEST(TableReader, ReadsWideTablesAndRefusesPastTheLimits) {
  Job job = shell_job(2);
  const std::string row = repeated("1.5,", 50'000) + "7\n";
  const Dataset data = io::parse_table(repeated("x,", 50'000) + "y\n" + row + row, "", {}, job);
  ASSERT_EQ(data.columns.size(), 50'001U);
  EXPECT_EQ(cells_of(data.columns.back()), "7 7");

  EXPECT_THAT(read(repeated("x,", limits::columns) + "y\n", {.separator = ","}),
              refused_with("1000000 columns"));
  const std::string long_cell(limits::field_bytes + 1, '1');
  const std::string start = concat("y,x\n", repeated("1,2\n", 300), "1,");
  EXPECT_THAT(read(start + long_cell), refused_with("line 302", "limit"));
  EXPECT_THAT(read(concat(start, "\"", long_cell, "\"\n")), refused_with("line 302", "limit"));
}

TEST(TableReader, StopsWhenInterrupted) {
  Job job({.interrupted = [] { return true; }}, 1);
  EXPECT_THROW(io::parse_table("y\n1\n", "", {}, job), Interrupted);
}

}  // namespace
}  // namespace varsieve::test
