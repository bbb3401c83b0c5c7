#include "base/text.hpp"
#include "report/summaries.hpp"

namespace varsieve {

Document summarize_optimum(const Value& result) {
  Document document;
  document.add(
      Document::Heading{concat("Best subsets found by ", result["method"].text(), " search")});
  document.add(Document::Bullets{{describe_starts(result)}});
  Document::Grid grid{{{"Value", true}, {"Items, counted from 1"}}};
  for (const Value& entry : result["top"].items()) {
    std::vector<std::string> items;
    for (const double item : entry["items"].numbers()) items.push_back(shortest(item));
    grid.rows.push_back(
        {figure(entry["value"].number()), items.empty() ? "(none)" : join(items, " ")});
  }
  document.add(std::move(grid));
  add_notes(document, result);
  return document;
}

}  // namespace varsieve
