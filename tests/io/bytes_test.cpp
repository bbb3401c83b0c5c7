#include "io/bytes.hpp"

#include <unistd.h>
#include <zlib.h>

#include <array>
#include <fstream>

#include "io/table_support.hpp"

namespace varsieve::test {
namespace {

using namespace std::string_literals;

std::string gzip(std::string text) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, text.size()), ' ');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = text.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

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
  const std::string packed = gzip("y,x\n1,2\n");
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], packed.data(), packed.size()), std::ssize(packed));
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
  const std::string packed = gzip("y,x\n1,2\n");
  EXPECT_EQ(read(packed + gzip("3,4\n")), "y: 1 3 | x: 2 4");
  EXPECT_THAT(read(packed.substr(0, packed.size() - 3)), refused_with("cut short"));
  EXPECT_THAT(read(packed + "junk"), refused_with("damaged"));
}

TEST(Bytes, AGzipBombIsRefused) {
  EXPECT_THAT(read(repeated(gzip(repeated("0,0\n", 1 << 18)), 1000)), refused_with("400 times"));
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
  EXPECT_THAT(read("PAR1\x15\x04"), refused_with("Python"));
  EXPECT_EQ(read("PAR1,y\n1,2\n"), "PAR1: 1 | y: 2");
}

}  // namespace
}  // namespace varsieve::test
