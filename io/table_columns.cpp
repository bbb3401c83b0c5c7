#include "io/table_columns.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <memory>
#include <new>
#include <span>
#include <unordered_map>

#include "base/constants.hpp"
#include "base/csv.hpp"
#include "base/text.hpp"
#include "io/row_parser.hpp"
#include "io/table_error.hpp"
#include "varsieve/limits.hpp"

namespace varsieve::io {
namespace {

/// A task fills a few cache lines of each column, so threads on a wide table seldom share one.
constexpr std::size_t least_task_lines = 32;
/// Columns that one task finishes.
constexpr std::size_t task_columns = 4;

void run_tasks(std::size_t count, int threads, Job& job,
               const std::function<void(std::size_t)>& task) {
  parallel_for(count, threads, task, [&] { job.check_interrupt(); });
}

/// Memory that is not cleared. Faults on small pages would cost half as much again as parsing, so a
/// large table asks for huge pages, and has each of them touched by one thread only.
std::shared_ptr<double> allocate_cells(std::size_t count, Job& job) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t bytes = std::max<std::size_t>(count, 1) * sizeof(double);
  const std::size_t pages = bytes < huge_page ? 0 : (bytes + huge_page - 1) / huge_page;
  void* memory = pages == 0 ? std::malloc(bytes) : std::aligned_alloc(huge_page, pages * huge_page);
  if (memory == nullptr) throw std::bad_alloc();
  std::shared_ptr<double> cells(static_cast<double*>(memory), std::free);
#ifdef MADV_HUGEPAGE
  if (pages > 0) madvise(memory, pages * huge_page, MADV_HUGEPAGE);
#endif
  run_tasks(pages, job.threads(), job,
            [&](std::size_t i) { static_cast<char*>(memory)[i * huge_page] = 0; });
  return cells;
}

/// One task: a block of text and the slots set aside for its rows.
struct Piece {
  TextBlock block;
  std::size_t first_slot = 0;
  ParsedBlock parsed = {};
};

std::vector<Piece> divide_body(const std::vector<TextBlock>& blocks, Position body) {
  std::vector<Piece> pieces;
  for (const TextBlock& block : blocks) {
    if (block.end.offset <= body.offset) continue;
    if (pieces.empty()) {
      pieces.push_back({{body, block.end}});
    } else if (block.begin.line - pieces.back().block.begin.line < least_task_lines) {
      pieces.back().block.end = block.end;
    } else {
      pieces.push_back({block});
    }
  }
  return pieces;
}

/// Replaces the references in `cells` by indices into the levels that it returns.
std::vector<std::string> intern(std::span<double> cells, const RowParser& parser) {
  constexpr std::size_t lookahead = 16;  // A column's cells lie a row apart, each a cache miss.
  std::vector<std::string> levels;
  std::unordered_map<std::string_view, double> codes;
  std::deque<std::string> unescaped;  // Keeps the keys that are not in the file.
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (row + lookahead < cells.size()) {
      __builtin_prefetch(parser.cell_at(cells[row + lookahead]).text.data());
    }
    const RawCell cell = parser.cell_at(cells[row]);
    const std::string_view key =
        cell.escaped ? unescaped.emplace_back(cell.unescaped()) : cell.text;
    const auto [entry, is_new] = codes.try_emplace(key, not_a_number);
    if (is_new && !parser.is_listed_mark(key)) {
      entry->second = static_cast<double>(levels.size());
      levels.emplace_back(without_guard(key));
    }
    if (!is_new && cell.escaped) unescaped.pop_back();
    cells[row] = entry->second;
  }
  return levels;
}

/// Reads on two guesses, which are nearly always right and are checked afterwards: that no block
/// starts inside a quoted cell, and that a column which starts with numbers holds only numbers.
class ColumnReader {
 public:
  ColumnReader(RowParser parser, std::vector<Piece> pieces, const Layout& layout, Job& job)
      : parser_(std::move(parser)), pieces_(std::move(pieces)), layout_(layout), job_(job) {
    for (Piece& piece : pieces_) {
      piece.first_slot = stride_;
      stride_ += parser_.capacity(piece.block);
    }
    if (stride_ > limits::working_cells / layout.names.size()) {
      throw TableError(concat("the table has more than ", limits::working_cells,
                              " cells, which is the limit. Use fewer rows or columns."));
    }
    lines_.resize(stride_);
    // An odd number of cache lines from column to column spreads a row over the cache's sets.
    constexpr std::size_t line_cells = 8;
    if (stride_ > least_task_lines) stride_ = ((stride_ / line_cells + 1) | 1U) * line_cells;
    cells_ = allocate_cells(stride_ * layout.names.size(), job);
  }

  ParsedRows read() {
    // The first rows show nearly all text columns, so the whole is seldom parsed twice.
    if (pieces_.size() > 1) try_first_rows();
    do {
      parse_pieces();
    } while (adopt_text_columns());
    note_grouped_number();

    Dataset data;
    lines_.resize(close_gaps(lines_.data()));
    if (lines_.empty()) throw TableError(layout_.header_line, "the header has no rows below it.");
    data.columns.resize(layout_.names.size());
    const std::size_t tasks = (data.columns.size() + task_columns - 1) / task_columns;
    run_tasks(tasks, pieces_.size() > 1 ? job_.threads() : 1, job_, [&](std::size_t task) {
      const std::size_t stop = std::min(data.columns.size(), (task + 1) * task_columns);
      for (std::size_t j = task * task_columns; j < stop; ++j) data.columns[j] = finish_column(j);
    });
    data.lines = std::move(lines_);
    return {std::move(data), pieces_.back().parsed.end};
  }

 private:
  void parse(Piece& piece, const TextBlock& block) {
    const std::size_t slot = piece.first_slot;
    piece.parsed = parser_.parse(block, {cells_.get() + slot, stride_, lines_.data() + slot});
  }

  void try_first_rows() {
    constexpr std::size_t trial_bytes = 1 << 16;
    TextBlock start = pieces_.front().block;
    start.end.offset = std::min(start.end.offset, start.begin.offset + trial_bytes);
    parse(pieces_.front(), start);
    adopt_text_columns();
  }

  void parse_pieces() {
    run_tasks(pieces_.size(), job_.threads(), job_,
              [&](std::size_t i) { parse(pieces_[i], pieces_[i].block); });
    Position next = layout_.body;
    for (Piece& piece : pieces_) {
      if (next.offset != piece.block.begin.offset) parse(piece, {next, piece.block.end});
      if (piece.parsed.error) std::rethrow_exception(piece.parsed.error);
      next = piece.parsed.end;
      job_.check_interrupt();
    }
  }

  bool adopt_text_columns() {
    bool found = false;
    for (const Piece& piece : pieces_) {
      const std::vector<bool>& is_text = piece.parsed.new_text_columns;
      found = found || !is_text.empty();
      parser_.make_text(is_text);
    }
    return found;
  }

  void note_grouped_number() {
    for (const Piece& piece : pieces_) {
      const std::string_view cell = piece.parsed.grouped_number;
      if (cell.empty()) continue;
      const double value = *parse_grouped_number(cell, layout_.numbers.decimal);
      job_.note("thousands_separators", concat("Read numbers with thousands separators: ",
                                               quote(cell), " is ", shortest(value), "."));
      return;
    }
  }

  /// Moves rows up over the slots left by blank lines and cells of several lines. Returns the
  /// count.
  template <typename Slot>
  std::size_t close_gaps(Slot* slots) const {
    std::size_t rows = 0;
    for (const Piece& piece : pieces_) {
      if (piece.first_slot != rows) {
        std::memmove(slots + rows, slots + piece.first_slot, piece.parsed.rows * sizeof(Slot));
      }
      rows += piece.parsed.rows;
    }
    return rows;
  }

  Column finish_column(std::size_t j) const {
    double* first = cells_.get() + j * stride_;
    const std::span<double> cells(first, close_gaps(first));
    Column column = Column::view(layout_.names[j], cells);
    column.owner = cells_;
    if (parser_.is_text(j)) {
      column.kind = Column::Kind::text;
      column.levels = intern(cells, parser_);
    }
    return column;
  }

  RowParser parser_;
  std::vector<Piece> pieces_;
  const Layout& layout_;
  Job& job_;
  std::size_t stride_ = 0;
  std::shared_ptr<double> cells_;
  std::vector<std::size_t> lines_;
};

}  // namespace

ParsedRows read_columns(std::string_view text, const std::vector<TextBlock>& blocks,
                        const Layout& layout, const ReadOptions& options, Job& job) {
  const RowParser parser(text, layout, options, job);
  return ColumnReader(parser, divide_body(blocks, layout.body), layout, job).read();
}

}  // namespace varsieve::io
