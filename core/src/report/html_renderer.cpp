#include "base/text.hpp"
#include "report/document.hpp"

namespace varsieve {
namespace {

/// The only way that text reaches the page.
std::string element(std::string_view tag, std::string_view text, std::string_view attributes = {}) {
  std::string out = concat("<", tag, attributes, ">");
  for (const char letter : printable(text)) {
    switch (letter) {
      case '&':
        out += "&amp;";
        break;
      case '<':
        out += "&lt;";
        break;
      case '>':
        out += "&gt;";
        break;
      case '$':
        out += "<span>$</span>";
        break;  // Notebooks set what lies between two as maths.
      default:
        out += letter;
    }
  }
  return concat(out, "</", tag, ">");
}

std::string render(const Document::Heading& heading) {
  return element("h4", heading.text);
}

std::string render(const Document::Paragraph& paragraph) {
  return element("p", paragraph.text);
}

std::string render(const Document::Bullets& bullets) {
  std::string out = "<ul>";
  for (const std::string& item : bullets.items) out += element("li", item);
  return out + "</ul>";
}

std::string render(const Document::Grid& grid) {
  const auto cell = [&](std::string_view tag, std::size_t j, std::string_view text) {
    return element(
        tag, text,
        grid.columns[j].numeric ? R"( style="text-align:right")" : R"( style="text-align:left")");
  };
  std::string out = "<table><thead><tr>";
  for (std::size_t j = 0; j < grid.columns.size(); ++j) out += cell("th", j, grid.columns[j].title);
  out += "</tr></thead><tbody>";
  for (const auto& row : grid.rows) {
    out += "<tr>";
    for (std::size_t j = 0; j < row.size(); ++j) out += cell("td", j, row[j]);
    out += "</tr>";
  }
  return out + "</tbody></table>";
}

}  // namespace

std::string render_html(const Document& document) {
  std::string out = "<div class=\"varsieve\">\n";
  for (const auto& block : document.blocks) {
    out += std::visit([](const auto& content) { return render(content); }, block) + '\n';
  }
  return out + "</div>\n";
}

}  // namespace varsieve
