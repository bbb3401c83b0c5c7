#include "base/text.hpp"
#include "report/experiment_summaries.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

void add_groups(Document& document, const Value& result) {
  Document::Bullets groups;
  for (const Value& group : result["groups"].items()) {
    groups.items.push_back(concat(group["group"].text(),
                                  group["role"].text() == "noise" ? " (noise): " : ": ",
                                  join(group["factors"].texts(), ", ")));
  }
  document.add(Document::Heading{"Groups"});
  document.add(std::move(groups));
}

void add_stage_analysis(Document& document, const Value& result) {
  document.add(Document::Heading{concat("Stage ", result["stage_analysed"].integer(),
                                        ", analysed by ", result["method"].text())});
  Document::Grid grid{{{"Selected"}, {"Coefficient", true}}};
  for (const Value& effect : result["selected"].items())
    grid.rows.push_back({effect["effect"].text(), significant(effect["coefficient"].number(), 4)});
  if (grid.rows.empty()) return document.add(Document::Paragraph{"No effect was selected."});
  document.add(std::move(grid));
  Document::Bullets facts{{concat("R-squared ", fixed(100 * result["r_squared"].number(), 1),
                                  "%. A coefficient is half the change from low to high. "
                                  "Selection tends to overstate both.")}};
  if (const auto factors = result["carried_factors"].texts(); !factors.empty()) {
    facts.items.push_back(concat(
        "Carried forward: ", in_words(factors, factors.size()), ", with ",
        count_of(result["carried_effects"].texts().size() - factors.size(), "interaction"), "."));
  }
  document.add(std::move(facts));
}

void add_stage_plan(Document& document, const Value& result) {
  const std::int64_t stage = result["stage_planned"].integer();
  const List runs = result["design"].items();
  document.add(Document::Heading{concat("Stage ", stage, " is planned")});
  document.add(Document::Bullets{
      {concat(runs.size(), " runs for ", count_of(result["effects"].integer(), "effect"),
              ", at a D-efficiency of ", fixed(100 * result["d_efficiency"].number(), 1), "%."),
       concat("Make the runs in the order of stage", stage, ".csv, fill in its column ",
              quote(result["plan"]["response"].text()), ", and call screen again.")}});
}

}  // namespace

Document summarize_screening(const Value& result) {
  Document document;
  const Value& analysed = result["stage_analysed"];
  if (analysed.is_null() || analysed.integer() == 1) add_groups(document, result);
  if (!analysed.is_null()) add_stage_analysis(document, result);
  if (!result["stage_planned"].is_null()) add_stage_plan(document, result);
  if (result["finished"].flag()) {
    const std::vector<std::string> active = result["active"].texts();
    document.add(Document::Heading{"Active effects"});
    document.add(Document::Paragraph{!active.empty()           ? join(active, ", ")
                                     : analysed.integer() == 1 ? "None, so there is no stage 2."
                                                               : "None."});
  }
  add_notes(document, result);
  return document;
}

}  // namespace varsieve
