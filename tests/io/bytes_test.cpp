#include "io/bytes.hpp"

#include <unistd.h>

#include <array>
#include <fstream>

#include "io/table_support.hpp"

namespace varsieve::test {
namespace {

using namespace std::string_literals;

// From `printf 'y,x\n1,2\n' | gzip -n`, and the same for '3,4\n'.
const std::string packed_table =
    "\x1F\x8B\x08\x00\x00\x00\x00\x00\x00\x03\xAB\xD4\xA9\xE0\x32\xD4\x31\xE2\x02\x00\x18\x0C\x84\x07\x08\x00\x00\x00"s;
const std::string packed_row =
    "\x1F\x8B\x08\x00\x00\x00\x00\x00\x00\x03\x33\xD6\x31\xE1\x02\x00\x3E\x2D\x72\xA9\x04\x00\x00\x00"s;

std::string read_path(const std::string& path) {
  return outcome([&] {
    Job job = shell_job();
    return contents(io::read_table(path, {}, job));
  });
}

TEST(Bytes, ComeFromFiles) {
  const std::string path = concat(testing::TempDir(), "varsieve bytes ", getpid(), ".csv");
  std::ofstream(path) << "y\n1\n";
  EXPECT_EQ(read_path(path), "y: 1");
  std::ofstream(path) << "";
  EXPECT_THAT(read_path(path), refused_with("empty"));
  ASSERT_EQ(unlink(path.c_str()), 0);
  EXPECT_THAT(read_path(path), refused_with(path, "No such file"));
  EXPECT_THAT(read_path(testing::TempDir()), refused_with("directory"));
}

TEST(Bytes, ComeFromAPipeOnStandardInput) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], packed_table.data(), packed_table.size()), std::ssize(packed_table));
  close(ends[1]);
  const int original = dup(STDIN_FILENO);
  dup2(ends[0], STDIN_FILENO);
  EXPECT_EQ(read_path("-"), "y: 1 | x: 2");
  dup2(original, STDIN_FILENO);
  close(original);
  close(ends[0]);
}

TEST(Bytes, AnEndlessLineIsRefused) {
  EXPECT_THAT(read_path("/dev/zero"), refused_with("64 MiB"));
}

TEST(Bytes, GzipMayHaveSeveralMembersButNoDamage) {
  EXPECT_EQ(read(packed_table + packed_row), "y: 1 3 | x: 2 4");
  EXPECT_THAT(read(packed_table.substr(0, packed_table.size() - 3)), refused_with("cut short"));
  EXPECT_THAT(read(packed_table + "junk"), refused_with("damaged"));
}

TEST(Bytes, OtherEncodingsNeedTheOption) {
  const std::string latin = "y,g\n1,caf\xE9\n";
  const std::string wide = "\xFF\xFEy\0\n\0\x31\0"s;
  EXPECT_THAT(read(latin), refused_with("line 2", "not UTF-8", "--encoding"));
  EXPECT_THAT(read(wide), refused_with("line 1", "--encoding UTF-16"));
  EXPECT_EQ(read(latin, {.encoding = "windows-1252"}), "y: 1 | g: <café>");
  EXPECT_EQ(read(wide, {.encoding = "UTF-16"}), "y: 1");
  EXPECT_EQ(read(wide, {.encoding = "UTF-16LE"}), "y: 1");
  EXPECT_THAT(read(latin, {.encoding = "ASCII"}), refused_with("line 2", "not ASCII"));
  EXPECT_THAT(read(latin, {.encoding = "klingon"}), refused_with("--encoding klingon"));
}

TEST(Bytes, OtherFormatsGetAdvice) {
  EXPECT_THAT(read("PK\x03\x04..."), refused_with("CSV", "read_excel"));
  EXPECT_THAT(read("PAR1\x15\x04"), refused_with("read_parquet"));
  EXPECT_EQ(read("PAR1,y\n1,2\n"), "PAR1: 1 | y: 2");
}

}  // namespace
}  // namespace varsieve::test
