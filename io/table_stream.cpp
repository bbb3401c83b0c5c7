#include "io/table_stream.hpp"

#include <algorithm>
#include <cstring>

#include "io/cell_scanner.hpp"
#include "io/decoding.hpp"
#include "io/table_columns.hpp"
#include "io/table_error.hpp"
#include "varsieve/limits.hpp"

namespace varsieve::io {
namespace {

/// Text beyond a chunk's last line, over which a quoted cell may run.
constexpr std::size_t margin = limits::field_bytes + limits::field_bytes / 4;

}  // namespace

TableStream::TableStream(Source bytes, std::string source, ReadOptions options, Job& job)
    : bytes_(std::move(bytes)),
      source_(std::move(source)),
      options_(std::move(options)),
      job_(job) {
  naming_source(source_, [&] { read_layout(); });
}

void TableStream::read_layout() {
  constexpr std::size_t fewest_lines = 8;
  const auto bytes_read = std::make_shared<std::size_t>();
  bytes_ = [bytes_read, raw = std::move(bytes_)](char* out, std::size_t room) {
    const std::size_t count = raw(out, room);
    *bytes_read += count;
    return count;
  };
  is_plain_ = !decode(bytes_, options_, job_);
  std::size_t end = fill_lines(margin);
  if (text().starts_with("\uFEFF")) {
    start_ = 3;
    end -= 3;
  }
  while (!is_all_read_ && count_line_ends(text()) < fewest_lines + options_.skip.value_or(0))
    end = fill_lines(2 * end);
  split_into_blocks(text().substr(0, end), job_);  // What is not text has no layout.
  layout_ = find_layout(text(), options_, job_);
  totals_.resize(columns());
  lines_per_byte_ = static_cast<double>(count_line_ends(text())) / static_cast<double>(*bytes_read);
  find_next_row();
  if (has_ended_) throw TableError(layout_.header_line, "the header has no rows below it.");
}

void TableStream::fill(std::size_t bytes) {
  if (is_all_read_ || text().size() >= bytes) return;
  const std::string_view kept = text();
  if (bytes > capacity_) {
    capacity_ = bytes + margin;
    auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
    kept.copy(larger.get(), kept.size());
    buffer_ = std::move(larger);
  } else {
    std::memmove(buffer_.get(), kept.data(), kept.size());
  }
  start_ = 0;
  size_ = kept.size() + read_fully(bytes_, buffer_.get() + kept.size(), bytes - kept.size());
  is_all_read_ = size_ < bytes;
  job_.check_interrupt();
}

std::size_t TableStream::fill_lines(std::size_t bytes) {
  for (std::size_t end = bytes;;) {
    fill(end + margin + margin / 4);
    end = next_line(text(), bytes);
    if (is_all_read_ || end + margin <= text().size()) return end;
  }
}

void TableStream::discard(Position end) {
  start_ += end.offset;
  bytes_parsed_ += end.offset;
  line_ = end.line;
  layout_.body.offset -= end.offset;
}

void TableStream::find_next_row() {
  while (true) {
    const std::size_t end = fill_lines(layout_.body.offset + (1 << 12));
    CellScanner scanner(text(), layout_.body, layout_.separator);
    if (scanner.find_row(end)) return;
    layout_.body = scanner.position();
    has_ended_ = is_all_read_ && end == text().size();
    if (has_ended_) return;
    discard(layout_.body);
  }
}

Dataset TableStream::parse(std::size_t bytes) {
  CellScanner scanner(text(), layout_.body, layout_.separator);
  scanner.find_row(text().size());
  const std::size_t end = fill_lines(scanner.position().offset + bytes);
  const std::vector<TextBlock> blocks = split_into_blocks(text().substr(0, end), job_, line_);
  Job own({.option_style = job_.option_style()}, job_.threads());
  ParsedRows rows = read_columns(text(), blocks, layout_, options_, own);
  if (rows.end.offset == text().size() && !is_all_read_)
    throw TableError(rows.table.lines.back(), "the row's quoted cells are too long to stream.");
  for (const Note& note : own.notes()) {
    if (std::ranges::count(job_.notes(), note.code, &Note::code) == 0)
      job_.note(note.code, note.message);
  }
  layout_.body = rows.end;
  discard(blocks.back().end);
  find_next_row();
  return std::move(rows.table);
}

Dataset TableStream::next(std::size_t bytes) {
  Dataset chunk = naming_source(source_, [&] { return parse(bytes); });
  chunk.source = source_;
  if (has_ended_) {
    drop_total_row(chunk, totals_, job_);
    return chunk;
  }
  std::vector<std::string>& texts = options_.text_columns;
  for (std::size_t j = 0; j < columns(); ++j) {
    const Column& column = chunk.columns[j];
    if (column.kind == Column::Kind::numeric) {
      totals_[j].add(column, column.rows);
    } else if (std::ranges::count(texts, column.name) == 0) {
      texts.push_back(column.name);
    }
  }
  return chunk;
}

}  // namespace varsieve::io
