#include "io/bytes.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <span>
#include <system_error>

#include "base/text.hpp"
#include "io/table_error.hpp"
#include "io/text_blocks.hpp"

namespace varsieve::io {
namespace {

/// Bytes produced between checks of the limits and of interrupts.
constexpr std::size_t step = 1 << 18;
/// Deflate reaches 1,030 to 1 on one repeated pattern. Sparse tables of 0 and 1 stay below 300.
constexpr std::size_t bomb_ratio = 400;
/// Less text than this does no harm, however well it was packed.
constexpr std::size_t harmless_bytes = std::size_t{128} << 20;

/// Text of unknown length. It grows by `realloc`, which moves large blocks without copying them.
class GrowingText {
 public:
  std::string_view view() const { return {data_.get(), size_}; }

  /// Room for the next `step` bytes.
  char* room() {
    if (size_ + step > capacity_) {
      capacity_ += capacity_ / 2 + step;
      char* old = data_.release();
      char* grown = static_cast<char*>(std::realloc(old, capacity_));
      data_.reset(grown == nullptr ? old : grown);
      if (grown == nullptr) throw std::bad_alloc();
    }
    return data_.get() + size_;
  }

  /// Accepts `count` bytes written to `room()`.
  void grow(std::size_t count, Job& job) {
    const std::size_t last_end = std::string_view(data_.get() + size_, count).find_last_of("\r\n");
    if (last_end != std::string_view::npos) line_start_ = size_ + last_end + 1;
    size_ += count;
    if (size_ - line_start_ > line_limit) refuse_long_line();
    if (size_ > held_text_limit) {
      throw TableError(concat("there is more than ", held_text_limit >> 30,
                              " GiB of text to hold. Save it as a plain UTF-8 file."));
    }
    job.check_interrupt();
  }

  Bytes finish() {
    const std::string_view text = view();
    return {text, std::move(data_)};
  }

 private:
  std::unique_ptr<char, decltype(&std::free)> data_{nullptr, std::free};
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t line_start_ = 0;
};

[[noreturn]] void refuse_unreadable() {
  throw TableError(concat("cannot be read. ", std::generic_category().message(errno), "."));
}

Bytes read_stream(int file, Job& job) {
  GrowingText text;
  while (true) {
    const ssize_t count = read(file, text.room(), step);
    if (count == 0) return text.finish();
    if (count < 0 && errno != EINTR) refuse_unreadable();
    text.grow(std::max<ssize_t>(count, 0), job);
  }
}

}  // namespace

void refuse_long_line() {
  throw TableError(concat("a line is longer than the limit of ", line_limit >> 20,
                          " MiB. Check that this is a table with one row on each line."));
}

Bytes read_bytes(const std::string& path, Job& job) {
  int file = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) refuse_unreadable();
  const std::unique_ptr<int, void (*)(int*)> closer(&file, [](int* open) { close(*open); });

  // Mapping saves a copy and the memory for it. Standard input may already be partly read.
  struct stat status {};
  if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && lseek(file, 0, SEEK_CUR) == 0) {
    const auto size = static_cast<std::size_t>(status.st_size);
    void* mapped = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (mapped != MAP_FAILED) {
      return {{static_cast<const char*>(mapped), size},
              std::shared_ptr<void>(mapped, [size](void* start) { munmap(start, size); })};
    }
  }
  return read_stream(file, job);
}

Bytes gunzip(std::string_view packed, Job& job) {
  constexpr int gzip_format = MAX_WBITS + 16;
  z_stream stream{};
  if (inflateInit2(&stream, gzip_format) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  GrowingText text;
  for (std::size_t used = 0;;) {
    const std::string_view piece = packed.substr(used, step);
    stream.next_in = reinterpret_cast<const Bytef*>(piece.data());
    stream.avail_in = piece.size();
    stream.next_out = reinterpret_cast<Bytef*>(text.room());
    stream.avail_out = step;
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw TableError("the gzip data are damaged or cut short. Copy or download the file again.");
    }
    used += piece.size() - stream.avail_in;
    text.grow(step - stream.avail_out, job);
    if (text.view().size() > std::max(harmless_bytes, bomb_ratio * used)) {
      throw TableError(concat("the gzip data expand more than ", bomb_ratio,
                              " times. If this really is a table, unpack it first."));
    }
    if (status == Z_STREAM_END && used == packed.size()) return text.finish();
    if (status == Z_STREAM_END) inflateReset(&stream);
  }
}

Bytes to_utf8(std::string_view text, const std::string& encoding, Job& job) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError(concat(job.option("encoding", encoding),
                            " is not a known encoding. The command iconv -l lists them."));
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, decltype(&iconv_close)> closer(converter,
                                                                                       iconv_close);
  GrowingText converted;
  char* next = const_cast<char*>(text.data());  // iconv only reads it.
  std::size_t left = text.size();
  for (bool flushed = false; !flushed;) {
    flushed = left == 0;  // A last call without input releases a letter held back for its accents.
    char* out = converted.room();
    std::size_t room = step;
    const std::size_t result = iconv(converter, flushed ? nullptr : &next, &left, &out, &room);
    const bool invalid = result == static_cast<std::size_t>(-1) && errno != E2BIG;
    converted.grow(step - room, job);
    if (invalid) {
      throw TableError(count_line_ends(converted.view()) + 1,
                       concat("the text is not ", printable(encoding),
                              ". Name the file's own encoding with ", job.option("encoding"), "."));
    }
  }
  return converted.finish();
}

}  // namespace varsieve::io
