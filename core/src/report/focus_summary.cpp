#include <algorithm>

#include "base/text.hpp"
#include "report/assessment_summaries.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

void write_focused_models(Document& document, const Value& result) {
  const bool unbiased = result["ranked_by"].text() == "unbiased";
  Document::Grid grid{{{"Estimate", true},
                       {"Bias", true},
                       {"SE", true},
                       {"RMSE", true},
                       {"Terms, and then changes"}}};
  if (unbiased) grid.columns.insert(grid.columns.end() - 1, {"FIC", true});
  const std::vector<std::string> best = result["selected"].texts();
  for (const Value& model : result["top"].items()) {
    const bool first = grid.rows.empty();
    grid.rows.push_back({rounded(model["estimate"], 4), rounded(model["bias"], 3),
                         rounded(model["se"], 4), rounded(model["rmse"], 4),
                         !first         ? describe_changes(best, model["terms"].texts())
                         : best.empty() ? "(intercept only)"
                                        : join(best, " ")});
    if (unbiased) grid.rows.back().insert(grid.rows.back().end() - 1, rounded(model["fic"], 4));
  }
  document.add(std::move(grid));
}

void write_average(Document& document, const Value& average) {
  constexpr std::size_t most_terms = 25;
  std::string criterion = average["weights"].text();
  for (char& letter : criterion) letter += 'A' - 'a';
  document.add(Document::Heading{
      concat("Averaged by ", criterion, " weights: ", rounded(average["estimate"], 4))});
  Record weights = average["term_weights"].record();
  std::ranges::stable_sort(weights, std::greater(),
                           [](const Field& field) { return field.value.number(); });
  Document::Grid grid{{{"Term"}, {"Summed weight", true}}};
  for (const auto& [term, weight] : std::span(weights).first(std::min(weights.size(), most_terms)))
    grid.rows.push_back({term, fixed(weight.number(), 3)});
  document.add(std::move(grid));
}

}  // namespace

Document summarize_focus(const Value& result) {
  const bool proved = result["proved_best"].flag();
  const Value& full = result["full"];
  const std::string scored = count_of(result["models_scored"].integer(), "model");
  Document document;
  document.add(
      Document::Heading{concat(proved ? "Best model" : "Model", " of ", describe_response(result),
                               " for ", result["focus"].text())});
  document.add(Document::Bullets{
      {concat(count_of(result["selected"].texts().size(), "term"), " of ",
              result["candidates"].integer(), ", on ",
              count_of(result["rows_used"].integer(), "row"), ". ",
              proved ? concat("The least estimated error of all ", scored, ".")
                     : concat("Not proved best: found by ", result["method"].text(),
                              " search among ", scored, ".")),
       concat("Estimate ", rounded(result["estimate"], 4), ", with root mean squared error ",
              rounded(result["rmse"], 4),
              ". That ignores the choice of model, so take an interval from the full one."),
       concat("With every term: ", rounded(full["estimate"], 4), ", error ",
              rounded(full["rmse"], 4), ", ", 100 * result["level"].number(), "% interval ",
              rounded(full["lower"], 4), " to ", rounded(full["upper"], 4), ".")}});
  write_focused_models(document, result);
  if (!result["average"].is_null()) write_average(document, result["average"]);
  add_notes(document, result);
  return document;
}

}  // namespace varsieve
