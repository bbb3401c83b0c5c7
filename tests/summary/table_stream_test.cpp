#include "io/table_stream.hpp"

#include "agreement.hpp"
#include "base/text.hpp"
#include "data/chunks.hpp"

namespace varsieve::testing {
namespace {

Dataset read_in_chunks(std::string_view text, std::size_t bytes, Job& job) {
  io::TableStream stream(io::source_of_bytes(text), "t.csv", {}, job);
  std::vector<Dataset> chunks;
  while (!stream.has_ended()) chunks.push_back(stream.next(bytes));
  return stack_chunks(std::move(chunks));
}

Names cells_as_text(const Column& column) {
  Names cells;
  for (std::size_t row = 0; row < column.rows; ++row) {
    cells.push_back(column.levels.empty() ? shortest(column[row])
                                          : column.levels[static_cast<int>(column[row])]);
  }
  return cells;
}

void expect_read_alike(const std::string& text, std::size_t bytes) {
  Job whole_job({}, 1);
  Job job({}, 2);
  const Dataset wanted = io::parse_table(text, "t.csv", {}, whole_job);
  const Dataset found = read_in_chunks(text, bytes, job);
  EXPECT_EQ(found.lines, wanted.lines);
  EXPECT_EQ(codes_of(job.notes()), codes_of(whole_job.notes()));
  ASSERT_EQ(names_of(found), names_of(wanted));
  for (std::size_t j = 0; j < wanted.columns.size(); ++j)
    EXPECT_TRUE(cells_as_text(found.columns[j]) == cells_as_text(wanted.columns[j])) << j;
}

TEST(TableStream, ReadsAsTheWholeFileIsReadWhereverItIsCut) {
  std::string text = "\uFEFFA title\r\n\r\nname;x;y\r\n";
  for (int row = 1; row <= 20; ++row)
    text += concat("\"two\r\nlines;", row % 3, "\";", row, ",5;1.00", row % 2, ",5\r\n;;\r\n");
  text += "Total;220;20020\r\n\r\n";
  for (const std::size_t bytes : {1, 17, 64, 300, 10'000}) expect_read_alike(text, bytes);
}

TEST(TableStream, RefillsItsBufferAndCountsLinesThroughout) {
  std::string text = "note,x\n";
  const std::string filler(900, 'a');
  for (int row = 0; row < 7000; ++row)
    text += concat("\"", filler, "\n", filler[0] + row % 2, "\",", row, "\n");
  expect_read_alike(text, 400'000);
  Job job;
  EXPECT_THAT([&] { read_in_chunks(text + "a,1,2\n", 400'000, job); },
              ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("t.csv, line 14002")));
}

}  // namespace
}  // namespace varsieve::testing
