#include "report/page.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "report/markup.hpp"
#include "varsieve/version.hpp"

namespace varsieve {
namespace {

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark; color: #1b1f24; background: #fff; }
@media screen and (prefers-color-scheme: dark) { :root { color: #e6e9ed; background: #14171b; } }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 46em; margin: 0 auto; padding: 1em; overflow-wrap: break-word; }
h1 { font-size: 1.4em; line-height: 1.25; }
h2 { font-size: 1.1em; margin: 1.8em 0 .4em; padding-top: .6em; border-top: 1px solid #8884; break-after: avoid; }
ul { padding-left: 1.2em; }
table { border-collapse: collapse; font-size: .9em; font-variant-numeric: tabular-nums; }
th, td { padding: .15em .6em; vertical-align: top; }
th { border-bottom: 1px solid #888; vertical-align: bottom; }
tbody tr:nth-child(even) { background: #8881; }
td[style*=right] { white-space: nowrap; }
@media (max-width: 30em) { table { font-size: .78em; } th, td { padding: .15em .35em; } }
figure, tr { break-inside: avoid; }
figcaption, footer { font-size: .9em; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; padding: .6em; background: #8882; }
@media print { body { font-size: 10.5pt; padding: 0; } div { overflow: visible !important; } }
</style>
)";

class HtmlRenderer {
 public:
  /// The first heading has this level, and the others the next.
  HtmlRenderer(Pictures pictures, int level) : pictures_(std::move(pictures)), level_(level) {}

  std::string render(const Document& document) {
    std::string out = "<div class=\"varsieve\">\n";
    for (const auto& block : document.blocks) out += std::visit(*this, block) + '\n';
    return out + (*this)(Document::Place{}) + "</div>\n";
  }

  std::string operator()(const Document::Heading& heading) {
    return element(concat("h", level_ + (std::exchange(has_title_, true) ? 1 : 0)), heading.text);
  }

  std::string operator()(const Document::Paragraph& paragraph) {
    return element("p", paragraph.text);
  }

  std::string operator()(const Document::Bullets& bullets) {
    std::string out = "<ul>";
    for (const std::string& item : bullets.items) out += element("li", item);
    return out + "</ul>";
  }

  std::string operator()(const Document::Grid& grid) {
    const auto cell = [&](std::string_view tag, std::size_t j, std::string_view text) {
      return element(tag, text,
                     grid.columns[j].numeric ? R"( style="text-align:right")"
                                             : R"( style="text-align:left;white-space:pre-wrap")");
    };
    std::string out = R"(<div style="overflow-x:auto;margin:.8em 0"><table><thead><tr>)";
    for (std::size_t j = 0; j < grid.columns.size(); ++j)
      out += cell("th", j, grid.columns[j].title);
    out += "</tr></thead><tbody>";
    for (const auto& row : grid.rows) {
      out += "<tr>";
      for (std::size_t j = 0; j < row.size(); ++j) out += cell("td", j, row[j]);
      out += "</tr>";
    }
    return out + "</tbody></table></div>";
  }

  std::string operator()(const Document::Place& place) {
    std::string out;
    std::erase_if(pictures_, [&](const Picture& picture) {
      const bool belongs =
          place.pictures.empty() || std::ranges::count(place.pictures, picture.name) > 0;
      if (belongs) out += render_figure(picture) + '\n';
      return belongs;
    });
    return out;
  }

 private:
  Pictures pictures_;
  int level_;
  bool has_title_ = false;
};

}  // namespace

std::string element(std::string_view tag, std::string_view text, std::string_view attributes) {
  // Notebooks set what lies between two dollar signs in one run of text as mathematics.
  const char* dollar = tag == "title" ? "$" : tag == "text" ? "<tspan>$</tspan>" : "<span>$</span>";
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
        out += dollar;
        break;
      default:
        out += letter;
    }
  }
  return concat(out, "</", tag, ">");
}

std::string render_html(const Document& document, Pictures pictures) {
  return HtmlRenderer(std::move(pictures), 3).render(document);
}

std::string render_page(const Document& document, Pictures pictures, const std::string& methods,
                        const Provenance& provenance) {
  const std::string& title = std::get<Document::Heading>(document.blocks.at(0)).text;
  const std::string origin =
      concat("Made by varsieve " VARSIEVE_VERSION,
             provenance.seed ? concat(", with seed ", *provenance.seed) : "", ":");
  return concat(page_head, element("title", title), "\n</head>\n<body>\n<main>\n",
                HtmlRenderer(std::move(pictures), 1).render(document), "</main>\n<footer>\n",
                element("h2", "Methods"), element("p", methods), element("p", origin), "\n",
                element("pre", provenance.command), "\n</footer>\n</body>\n</html>\n");
}

}  // namespace varsieve
