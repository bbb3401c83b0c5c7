#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "report/document.hpp"

namespace varsieve {
namespace {

constexpr std::size_t page_width = 80;
constexpr std::size_t column_gap = 2;

class TextRenderer {
 public:
  explicit TextRenderer(const Unicode& unicode) : unicode_(unicode) {}

  std::string take() { return std::move(out_); }

  void operator()(const Document::Heading& heading) {
    separate();
    wrap(heading.text, 0);
    joined_ = true;
  }

  void operator()(const Document::Paragraph& paragraph) {
    separate();
    out_ += "  ";
    wrap(paragraph.text, 2);
  }

  void operator()(const Document::Bullets& bullets) {
    separate();
    for (const std::string& item : bullets.items) {
      out_ += "  - ";
      wrap(item, 4);
    }
  }

  void operator()(const Document::Grid& grid) {
    separate();
    std::vector<std::vector<std::string>> rows(1);
    for (const auto& column : grid.columns) rows[0].push_back(column.title);
    if (join(rows[0], "").empty()) rows.clear();
    rows.insert(rows.end(), grid.rows.begin(), grid.rows.end());
    std::vector<std::size_t> widths(grid.columns.size());
    for (const auto& row : rows) {
      for (std::size_t j = 0; j < row.size(); ++j) widths[j] = std::max(widths[j], width(row[j]));
    }
    for (const auto& row : rows) write_row(grid, row, widths);
  }

 private:
  std::size_t width(std::string_view text) const { return unicode_.width(printable(text)); }

  /// A blank line between blocks, but not after a heading.
  void separate() {
    if (!std::exchange(joined_, false)) out_ += '\n';
  }

  void write_row(const Document::Grid& grid, const std::vector<std::string>& row,
                 const std::vector<std::size_t>& widths) {
    std::size_t position = 0;
    for (std::size_t j = 0; j < row.size(); ++j) {
      out_.append(column_gap, ' ');
      position += column_gap;
      const bool numeric = grid.columns[j].numeric;
      if (!numeric && j + 1 == row.size()) return wrap(row[j], position);
      const std::string padding(widths[j] - width(row[j]), ' ');
      out_ += numeric ? padding + printable(row[j]) : printable(row[j]) + padding;
      position += widths[j];
    }
    out_ += '\n';
  }

  /// Ends the line, which already reaches column `indent`, breaking at spaces where it has to.
  void wrap(std::string_view text, std::size_t indent) {
    std::size_t position = indent;
    for (std::size_t start = 0; start < text.size();) {
      const std::size_t end = std::min(text.find(' ', start), text.size());
      const std::string_view word = text.substr(start, end - start);
      if (start > 0 && position + 1 + width(word) > page_width) {
        out_ += '\n' + std::string(position = indent, ' ');
      } else if (start > 0) {
        out_ += ' ';
        ++position;
      }
      out_ += printable(word);
      position += width(word);
      start = end + 1;
    }
    out_ += '\n';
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
