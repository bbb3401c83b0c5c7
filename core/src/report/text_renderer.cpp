#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "report/document.hpp"

namespace varsieve {
namespace {

constexpr std::size_t page_width = 80;
constexpr std::size_t column_gap = 2;
/// Text is not squeezed into less than this.
constexpr std::size_t narrowest_text = 14;

using Lines = std::vector<std::string>;

class TextRenderer {
 public:
  explicit TextRenderer(const Unicode& unicode) : unicode_(unicode) {}

  std::string take() { return std::move(out_); }

  void operator()(const Document::Heading& heading) {
    separate();
    write(heading.text, "", "");
    joined_ = true;
  }

  void operator()(const Document::Paragraph& paragraph) {
    separate();
    write(paragraph.text, "  ", "  ");
  }

  void operator()(const Document::Bullets& bullets) {
    separate();
    for (const std::string& item : bullets.items) write(item, "  - ", "    ");
  }

  /// Columns that do not fit even when squeezed go into further tables, each with the first again.
  void operator()(const Document::Grid& grid) {
    const std::vector<Extent> extents = measure(grid);
    for (std::size_t next = 1; next == 1 || next < extents.size();) {
      std::vector<std::size_t> panel{0};
      std::size_t needed = column_gap + extents[0].least;
      for (; next < extents.size(); ++next) {
        needed += column_gap + extents[next].least;
        if (needed > page_width && panel.size() > 1) break;
        panel.push_back(next);
      }
      write_panel(grid, panel, extents);
      next = std::max<std::size_t>(next, 2);
    }
  }

  void operator()(const Document::Place& /*place*/) {}

 private:
  /// Of a column: what its cells take on one line, and what they can be squeezed into.
  struct Extent {
    std::size_t full = 0;
    std::size_t least = 0;
  };

  std::size_t width(std::string_view text) const {
    const bool is_ascii = std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
    return is_ascii ? text.size() : unicode_.width(text);
  }

  /// A blank line between blocks, but not after a heading.
  void separate() {
    if (!std::exchange(joined_, false)) out_ += '\n';
  }

  /// Breaks at spaces where it can, and otherwise between characters.
  Lines wrap(std::string_view given, std::size_t room) const {
    Lines lines(1);
    std::size_t used = 0;
    for (bool first = true; const std::string& word : split_at(printable(given), ' ')) {
      const std::size_t own = width(word);
      if (!std::exchange(first, false)) {
        const bool breaks = used + 1 + (own <= room ? own : 2) > room;
        used = breaks ? 0 : used + 1;
        if (breaks)
          lines.emplace_back();
        else
          lines.back() += ' ';
      }
      for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
        end = own <= room ? word.size() : start + 1;
        while (end < word.size() && (word[end] & 0xC0) == 0x80) ++end;
        const std::string_view part = std::string_view(word).substr(start, end - start);
        const std::size_t needed = own <= room ? own : width(part);
        if (used + needed > room) used = lines.emplace_back().size();
        lines.back() += part;
        used += needed;
      }
    }
    return lines;
  }

  void end_line(std::string line) {
    line.erase(line.find_last_not_of(' ') + 1);
    out_ += line + '\n';
  }

  void write(std::string_view text, std::string lead, const std::string& indent) {
    for (const std::string& line : wrap(text, page_width - lead.size()))
      end_line(std::exchange(lead, indent) + line);
  }

  std::vector<Extent> measure(const Document::Grid& grid) const {
    std::vector<Extent> extents;
    for (std::size_t j = 0; j < grid.columns.size(); ++j) {
      std::size_t body = 0;
      for (const auto& row : grid.rows)
        body = std::max(body, j < row.size() ? width(printable(row[j])) : 0);
      const std::size_t full = std::max(body, width(printable(grid.columns[j].title)));
      extents.push_back(
          {full, std::max(std::min(full, narrowest_text), grid.columns[j].numeric ? body : 0)});
    }
    return extents;
  }

  void write_panel(const Document::Grid& grid, const std::vector<std::size_t>& panel,
                   const std::vector<Extent>& extents) {
    std::vector<Extent> sizes;
    std::size_t total = 0;
    for (const std::size_t j : panel)
      total += column_gap + std::min(sizes.emplace_back(extents[j]).full, page_width);
    for (Extent& size : sizes) size.full = std::min(size.full, page_width);
    for (; total > page_width; --total)
      --std::ranges::max_element(sizes, {}, [](Extent size) {
          return size.full > size.least ? size.full : 0;
        })->full;
    separate();
    std::vector<std::string> titles;
    for (const auto& column : grid.columns) titles.push_back(column.title);
    if (!join(titles, "").empty()) write_row(grid, titles, panel, sizes);
    for (const auto& row : grid.rows) write_row(grid, row, panel, sizes);
  }

  void write_row(const Document::Grid& grid, const std::vector<std::string>& row,
                 const std::vector<std::size_t>& panel, const std::vector<Extent>& sizes) {
    std::vector<Lines> cells;
    std::size_t height = 0;
    for (std::size_t c = 0; c < panel.size(); ++c)
      height = std::max(
          height,
          cells.emplace_back(wrap(panel[c] < row.size() ? row[panel[c]] : "", sizes[c].full))
              .size());
    for (std::size_t i = 0; i < height; ++i) {
      std::string line;
      for (std::size_t c = 0; c < panel.size(); ++c) {
        const std::string part = i < cells[c].size() ? cells[c][i] : "";
        const std::string padding(sizes[c].full - std::min(width(part), sizes[c].full), ' ');
        line += std::string(column_gap, ' ') +
                (grid.columns[panel[c]].numeric ? padding + part : part + padding);
      }
      end_line(std::move(line));
    }
  }

  const Unicode& unicode_;
  std::string out_;
  bool joined_ = true;
};

}  // namespace

std::string render_text(const Document& document, const Unicode& unicode) {
  TextRenderer renderer(unicode);
  for (const auto& block : document.blocks) std::visit(renderer, block);
  return renderer.take();
}

}  // namespace varsieve
