#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "base/job.hpp"
#include "io/cell_scanner.hpp"
#include "io/table_layout.hpp"

namespace varsieve::io {

/// Room for rows: cell j of row i goes to `cells[j * stride + i]`, and its line to `lines[i]`.
struct RowSlots {
  double* cells;
  std::size_t stride;
  std::size_t* lines;
};

/// What came of parsing one block.
struct ParsedBlock {
  std::size_t rows = 0;
  /// Where the next row may start. This is past the block's end if a quoted cell ran over it.
  Position end = {};
  /// Which columns were taken for numeric but hold text. Empty if none do.
  std::vector<bool> new_text_columns = {};
  /// The first number with thousands separators, if there was one.
  std::string_view grouped_number = {};
  /// The fault at which parsing stopped, if there was one.
  std::exception_ptr error = {};
};

/// Turns blocks of rows into cells. Threads may share one parser.
class RowParser {
 public:
  RowParser(std::string_view text, const Layout& layout, const ReadOptions& options,
            const Job& job);

  /// The most rows that can start in `block`.
  std::size_t capacity(const TextBlock& block) const;

  /// Parses the rows that start in `block`. The slots of a text column receive references.
  ParsedBlock parse(const TextBlock& block, const RowSlots& slots) const;

  bool is_text(std::size_t column) const { return plans_[column].is_text; }
  /// Treats the marked columns as text from now on.
  void make_text(const std::vector<bool>& columns);

  /// The trimmed cell to which a slot of a text column refers.
  RawCell cell_at(double reference) const;

  /// Whether the user listed `cell` as a mark for missing values.
  bool is_listed_mark(std::string_view cell) const;

 private:
  struct ColumnPlan {
    bool is_text = false;
    /// How many columns in a row, from this one on, are expected to hold plain numbers.
    std::uint32_t numbers_ahead = 0;
  };

  void parse_row(CellScanner& scanner, double* slot, std::size_t stride, ParsedBlock& block) const;
  double convert(RawCell cell, std::size_t column, ParsedBlock& block) const;
  [[noreturn]] void refuse_width(Position row, std::size_t cells) const;

  std::string_view text_;
  const Layout& layout_;
  const ReadOptions& options_;
  const Job& job_;
  std::vector<ColumnPlan> plans_;
};

}  // namespace varsieve::io
