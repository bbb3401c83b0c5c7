#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

constexpr std::size_t most_rows = 40;
constexpr std::size_t most_changes = 6;

std::string accuracy_of(const Value& result) {
  const std::vector<double> gaps = result["gaps"].numbers();
  if (gaps.empty() || std::isnan(gaps[0])) return "";
  const std::string& method = result["method"].text();
  return concat(!result["event"].is_null() || method == "scad" || method == "mcp"
                    ? " Stationary to within "
                    : " Duality gap at most ",
                significant(*std::max_element(gaps.begin(), gaps.end()), 1), ".");
}

/// A row for each point at which terms change, and for the last.
Document::Grid tabulate_path(const Value& result, const std::string& parameter) {
  const std::vector<double> grid = result[parameter + "s"].numbers();
  const std::vector<double> sizes = result["sizes"].numbers();
  const std::vector<double> r_squared = result["r_squared"].numbers();
  const List events = result["events"].items();
  Document::Grid table{{{parameter, true},
                        {"Terms", true},
                        {result["event"].is_null() ? "R2" : "Deviance explained", true},
                        {"Enter and leave"}}};
  auto event = events.begin();
  for (std::size_t i = 0; i < grid.size(); ++i) {
    std::vector<std::string> changes;
    for (; event != events.end() && (*event)["at"].number() >= grid[i]; ++event) {
      changes.push_back(
          concat((*event)["action"].text() == "add" ? "+" : "-", (*event)["term"].text()));
    }
    const bool last = i + 1 == grid.size();
    if (!last && (changes.empty() || table.rows.size() > most_rows)) continue;
    if (!last && table.rows.size() == most_rows) {
      table.rows.push_back({"...", "", "", ""});
      continue;
    }
    const std::string text =
        changes.size() > most_changes ? in_words(changes, most_changes) : join(changes, " ");
    table.rows.push_back(
        {figure(grid[i]), shortest(sizes[i]), fixed(std::max(r_squared[i], 0.0), 3), text});
  }
  return table;
}

}  // namespace

Document summarize_path(const Value& result) {
  const std::string& method = result["method"].text();
  const std::size_t points = result["sizes"].items().size();
  Document document;
  document.add(
      Document::Heading{concat("Path of ", method, " for ", describe_response(result), ": ",
                               count_of(points, result["knots"].flag() ? "knot" : "point"))});
  document.add(Document::Bullets{
      {concat("On ", count_of(result["rows_used"].integer(), "row"), ".", accuracy_of(result))}});
  document.add(tabulate_path(result, method == "dantzig" ? "delta" : "lambda"));
  add_notes(document, result);
  return document;
}

}  // namespace varsieve
