#include <algorithm>

#include "base/text.hpp"
#include "report/summaries.hpp"

namespace varsieve {

Document summarize_prediction(const Value& result) {
  constexpr std::size_t most_rows = 100;
  const Value& predictions = result["predictions"];
  const bool several = std::holds_alternative<Record>(predictions.variant());
  Document::Grid grid{{{"Row", true}}};
  std::vector<List> columns;
  for (const auto& [name, values] :
       several ? predictions.record() : Record{{"Prediction", predictions}}) {
    grid.columns.push_back({name, true});
    columns.push_back(values.items());
  }
  const List classes = result["classes"].items();
  if (!classes.empty()) grid.columns.push_back({"Class"});
  const std::size_t rows = columns[0].size();
  for (std::size_t row = 0; row < std::min(rows, most_rows); ++row) {
    std::vector<std::string>& cells = grid.rows.emplace_back(1, concat(row + 1));
    for (const List& column : columns) cells.push_back(rounded(column[row], 6));
    if (!classes.empty()) cells.push_back(cells.back().empty() ? "" : classes[row].text());
  }
  Document document;
  document.add(Document::Heading{concat("Predictions for ", count_of(rows, "row"))});
  document.add(Document::Place{});
  if (rows > most_rows) document.add(Document::Paragraph{concat("The first ", most_rows, ":")});
  document.add(std::move(grid));
  add_notes(document, result);
  return document;
}

}  // namespace varsieve
