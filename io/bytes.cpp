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
#include <system_error>
#include <utility>

#include "base/memory.hpp"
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
    if (static_cast<double>(size_) > most_) {
      throw TableError(concat("there is more than ", significant(most_ / 0x1p30, 2),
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
  /// The table that is made from the text needs the other half of the memory.
  double most_ = std::min<double>(held_text_limit, usable_memory() / 2);
};

[[noreturn]] void refuse_unreadable() {
  throw TableError(concat("cannot be read. ", std::generic_category().message(errno), "."));
}

using File = std::shared_ptr<const int>;

File open_file(const std::string& path) {
  const int file = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) refuse_unreadable();
  return {new int(file), [](const int* open) {
            close(*open);
            delete open;
          }};
}

Source source_of(const File& file) {
  return [file](char* out, std::size_t room) {
    while (true) {
      const ssize_t count = read(*file, out, room);
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno != EINTR) refuse_unreadable();
    }
  };
}

/// Input that a decoder has read but not yet used.
struct Intake {
  Source source;
  std::string bytes = {};
  std::size_t used = 0;

  char* next() { return bytes.data() + used; }
  std::size_t left() const { return bytes.size() - used; }
  /// Returns false at the end of the source.
  bool top_up() {
    constexpr std::size_t portion = 1 << 14;
    bytes.erase(0, std::exchange(used, 0));
    const std::size_t kept = bytes.size();
    bytes.resize(kept + portion);
    bytes.resize(kept + source(bytes.data() + kept, portion));
    return bytes.size() > kept;
  }
};

class Inflater {
 public:
  explicit Inflater(Source packed) : in_{std::move(packed)} {
    constexpr int gzip_format = MAX_WBITS + 16;
    if (inflateInit2(&stream_, gzip_format) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  std::size_t read(char* out, std::size_t room) {
    stream_.next_out = reinterpret_cast<Bytef*>(out);
    stream_.avail_out = room = std::min(room, step);
    while (stream_.avail_out == room) {
      if (in_.left() == 0 && !in_.top_up() && is_between_members_) return 0;
      stream_.next_in = reinterpret_cast<const Bytef*>(in_.next());
      stream_.avail_in = in_.left();
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) {
        throw TableError(
            "the gzip data are damaged or cut short. Copy or download the file again.");
      }
      packed_ += in_.left() - stream_.avail_in;
      in_.used = in_.bytes.size() - stream_.avail_in;
      is_between_members_ = status == Z_STREAM_END;
      if (is_between_members_) inflateReset(&stream_);
    }
    unpacked_ += room - stream_.avail_out;
    if (unpacked_ > std::max(harmless_bytes, bomb_ratio * packed_)) {
      throw TableError(concat("the gzip data expand more than ", bomb_ratio,
                              " times. If this really is a table, unpack it first."));
    }
    return room - stream_.avail_out;
  }

 private:
  Intake in_;
  z_stream stream_{};
  bool is_between_members_ = false;
  std::size_t packed_ = 0;
  std::size_t unpacked_ = 0;
};

class Converter {
 public:
  Converter(Source text, const std::string& encoding, const Job& job)
      : in_{std::move(text)},
        converter_(iconv_open("UTF-8", encoding.c_str())),
        complaint_(concat("the text is not ", printable(encoding),
                          ". Name the file's own encoding with ", job.option("encoding"), ".")) {
    if (reinterpret_cast<std::intptr_t>(converter_) != -1) return;
    throw InputError(concat(job.option("encoding", encoding),
                            " is not a known encoding. The command iconv -l lists them."));
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(converter_); }

  std::size_t read(char* out, std::size_t room) {
    while (given_ == text_.size() && !is_flushed_) convert();
    const std::size_t count = text_.copy(out, room, given_);
    given_ += count;
    return count;
  }

 private:
  void convert() {
    const bool splits_line_end = text_.ends_with('\r');
    const bool ended = !in_.top_up();
    char* next = in_.next();
    std::size_t left = in_.left();
    is_flushed_ = left == 0;  // A last call without input releases a letter held for its accents.
    text_.resize(step);
    char* out = text_.data();
    std::size_t room = step;
    const bool stopped = iconv(converter_, is_flushed_ ? nullptr : &next, &left, &out, &room) ==
                         static_cast<std::size_t>(-1);
    const bool invalid = stopped && (errno == EILSEQ || (errno == EINVAL && ended));
    in_.used = in_.bytes.size() - left;
    text_.resize(step - room);
    given_ = 0;
    line_ += count_line_ends(text_) - (splits_line_end && text_.starts_with('\n') ? 1 : 0);
    if (invalid) throw TableError(line_, complaint_);
  }

  Intake in_;
  iconv_t converter_;
  std::string complaint_;
  std::string text_;
  std::size_t given_ = 0;
  std::size_t line_ = 1;
  bool is_flushed_ = false;
};

template <class Decoder>
Source source_from(const std::shared_ptr<Decoder>& decoder) {
  return [decoder](char* out, std::size_t room) { return decoder->read(out, room); };
}

}  // namespace

void refuse_long_line() {
  throw TableError(concat("a line is longer than the limit of ", line_limit >> 20,
                          " MiB. Check that this is a table with one row on each line."));
}

Bytes read_bytes(const std::string& path, Job& job) {
  const File file = open_file(path);
  // Mapping saves a copy and the memory for it. Standard input may already be partly read.
  struct stat status {};
  if (fstat(*file, &status) == 0 && S_ISREG(status.st_mode) && lseek(*file, 0, SEEK_CUR) == 0) {
    const auto size = static_cast<std::size_t>(status.st_size);
    void* mapped = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, *file, 0);
    if (mapped != MAP_FAILED) {
      return {{static_cast<const char*>(mapped), size},
              std::shared_ptr<void>(mapped, [size](void* start) { munmap(start, size); })};
    }
  }
  return drain(source_of(file), job);
}

Source source_of_file(const std::string& path) {
  return source_of(open_file(path));
}

Source source_of_bytes(std::string_view bytes) {
  return [bytes](char* out, std::size_t room) mutable {
    const std::size_t count = bytes.copy(out, room);
    bytes.remove_prefix(count);
    return count;
  };
}

Source gunzip(Source packed) {
  return source_from(std::make_shared<Inflater>(std::move(packed)));
}

Source to_utf8(Source text, const std::string& encoding, const Job& job) {
  return source_from(std::make_shared<Converter>(std::move(text), encoding, job));
}

std::size_t read_fully(const Source& source, char* out, std::size_t room) {
  std::size_t filled = 0;
  for (std::size_t count = 1; count > 0 && filled < room; filled += count)
    count = source(out + filled, room - filled);
  return filled;
}

std::string peek(Source& source, std::size_t count) {
  std::string head(count, '\0');
  head.resize(read_fully(source, head.data(), count));
  source = [head, rest = std::move(source)](char* out, std::size_t room) mutable {
    if (head.empty()) return rest(out, room);
    const std::size_t given = head.copy(out, room);
    head.erase(0, given);
    return given;
  };
  return head;
}

Bytes drain(const Source& source, Job& job) {
  GrowingText text;
  while (const std::size_t count = source(text.room(), step)) text.grow(count, job);
  return text.finish();
}

std::optional<std::size_t> size_of_file(const std::string& path) {
  struct stat status {};
  if (path == "-" || stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return status.st_size;
}

}  // namespace varsieve::io
