#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/text_blocks.hpp"

namespace varsieve::io {

/// One cell as the file has it, without its quotes or the spaces outside them.
struct RawCell {
  std::string_view text;
  /// Whether each "" in `text` stands for one quote.
  bool escaped = false;

  std::string unescaped() const;
};

struct NumberRun {
  std::size_t count;
  /// Whether the scanner is at another cell of the same row.
  bool row_goes_on;
};

/// Walks through rows and cells. This is the only code that knows the syntax of a table: RFC 4180
/// with any separator and line end, spaces around cells, and stray quotes inside them (5" pipe).
/// A space as the separator means any run of spaces and tabs.
class CellScanner {
 public:
  CellScanner(std::string_view text, Position start, char separator)
      : begin_(text.data()),
        at_(begin_ + start.offset),
        end_(begin_ + text.size()),
        line_(start.line),
        separator_(separator) {}

  Position position() const { return {static_cast<std::size_t>(at_ - begin_), line_}; }

  /// From the start of a line, moves past blank rows to a row that starts before offset `limit`.
  /// Returns false if there is none. A row with `enough_cells`, even empty ones, is not blank.
  bool find_row(std::size_t limit, std::size_t enough_cells = SIZE_MAX);

  /// Takes the next cell. `next_in_row` must follow.
  RawCell take_cell();

  /// Takes up to `most` cells into `values[i * stride]`, for as long as they are plain numbers,
  /// quoted or not. Parsing a number finds its end, so its bytes are visited once.
  NumberRun take_numbers(std::size_t most, char decimal, double* values, std::size_t stride);

  /// After a cell, moves to the next one, or else to the next line and returns false.
  bool next_in_row() {
    if (separator_ == ' ') {
      at_ = after_spaces(at_);
      if (!ends_line(at_)) return true;
    } else if (at_ != end_ && *at_ == separator_) {
      at_ = after_spaces(at_ + 1);
      return true;
    }
    finish_line();
    return false;
  }

 private:
  bool is_space(char byte) const { return byte == ' ' || (byte == '\t' && separator_ != '\t'); }
  bool ends_line(const char* at) const { return at == end_ || *at == '\n' || *at == '\r'; }
  bool ends_cell(const char* at) const {
    return at == end_ || *at == separator_ || ends_line(at) || (separator_ == ' ' && *at == '\t');
  }

  const char* after_spaces(const char* at) const {
    while (at != end_ && *at <= ' ' && is_space(*at)) ++at;
    return at;
  }

  void finish_line() {
    if (at_ != end_ && *at_++ == '\r' && at_ != end_ && *at_ == '\n') ++at_;
    ++line_;
  }

  std::optional<RawCell> take_quoted_cell();

  const char* begin_;
  const char* at_;
  const char* end_;
  std::size_t line_;
  char separator_;
};

}  // namespace varsieve::io
