#include "report/graph_summary.hpp"

#include "base/text.hpp"
#include "report/summaries.hpp"

namespace varsieve {

Document summarize_graph(const Value& result) {
  Document document;
  document.add(Document::Heading{
      concat("Graphical lasso of ", count_of(result["variables"].items().size(), "variable"))});
  Document::Grid path{{{"Penalty", true},
                       {"Edges", true},
                       {"Blocks", true},
                       {"Objective", true},
                       {"Duality gap", true}}};
  for (const Value& point : result["path"].items()) {
    path.rows.push_back({figure(point["penalty"].number()), concat(point["edges"].integer()),
                         concat(point["blocks"].integer()), figure(point["objective"].number()),
                         significant(point["gap"].number(), 2)});
  }
  document.add(std::move(path));

  Document::Grid edges{{{"Variable"}, {"Variable"}, {"Partial correlation", true}}};
  for (const Value& edge : result["strongest_edges"].items()) {
    edges.rows.push_back({edge["first"].text(), edge["second"].text(),
                          fixed(edge["partial_correlation"].number(), 3)});
  }
  if (!edges.rows.empty()) {
    document.add(
        Document::Heading{concat("Strongest edges at penalty ", result["penalty"].number())});
    document.add(std::move(edges));
  }
  add_notes(document, result);
  return document;
}

}  // namespace varsieve
