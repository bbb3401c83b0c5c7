#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/bytes.hpp"
#include "io/table_layout.hpp"
#include "io/total_row.hpp"

namespace varsieve::io {

/// Reads a table as `read_table` does, but a chunk of rows at a time, in memory that does not grow
/// with their number. A column that has held text in one chunk is text in all later ones.
class TableStream {
 public:
  /// Reads enough to find the layout. `job` must outlive the stream.
  TableStream(Source bytes, std::string source, ReadOptions options, Job& job);

  std::size_t columns() const { return layout_.names.size(); }
  /// Whether the bytes are the text itself, neither packed nor in another encoding.
  bool is_plain() const { return is_plain_; }
  /// As judged from the start of the file.
  double lines_per_byte() const { return lines_per_byte_; }
  /// Of the text, in the chunks so far.
  std::size_t bytes_parsed() const { return bytes_parsed_; }
  bool has_ended() const { return has_ended_; }

  /// The rows that start in about so many more bytes of text. The stream must not have ended.
  Dataset next(std::size_t bytes);

 private:
  std::string_view text() const { return {buffer_.get() + start_, size_ - start_}; }
  void read_layout();
  void fill(std::size_t bytes);
  /// Reads on until a line ends after so many bytes, with a margin beyond, and returns that end.
  std::size_t fill_lines(std::size_t bytes);
  /// Moves to the next row, or finds that there is none.
  void find_next_row();
  void discard(Position end);
  Dataset parse(std::size_t bytes);

  Source bytes_;
  std::string source_;
  ReadOptions options_;
  Job& job_;
  /// Its `body` is the next row, in `text()`.
  Layout layout_;
  std::vector<ColumnTotal> totals_;

  std::unique_ptr<char[]> buffer_;
  std::size_t capacity_ = 0;
  std::size_t start_ = 0;
  std::size_t size_ = 0;
  /// The line on which `text()` starts.
  std::size_t line_ = 1;
  std::size_t bytes_parsed_ = 0;
  double lines_per_byte_ = 0;
  bool is_plain_ = true;
  bool is_all_read_ = false;
  bool has_ended_ = false;
};

}  // namespace varsieve::io
