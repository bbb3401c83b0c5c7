#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "report/experiment_summaries.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

std::string design_title(const Value& result) {
  const std::map<std::string, std::string> titles{{"plackett_burman", "Plackett-Burman design"},
                                                  {"fraction", "Regular fraction"},
                                                  {"full_factorial", "Full factorial"},
                                                  {"d", "Design by the D criterion"},
                                                  {"bayes", "Design by the Bayesian D criterion"},
                                                  {"es2", "Design by E(s^2)"}};
  const auto constructed = titles.find(result["algorithm"].text());
  const std::int64_t runs = result["runs"].integer();
  const std::int64_t added = result["new_runs"].integer();
  return concat(
      constructed != titles.end() ? constructed->second : titles.at(result["optimality"].text()),
      ": ", count_of(result["factors"].texts().size(), "factor"), " in ", runs, " runs",
      added < runs ? concat(", the last ", added, " new") : "");
}

std::vector<std::string> design_quality(const Value& result) {
  std::vector<std::string> lines;
  std::vector<double> errors;
  for (const Value& effect : result["precision"].items())
    errors.push_back(effect["standard_error"].number());
  if (!errors.empty()) {
    lines.push_back(concat("D-efficiency ", fixed(100 * result["d_efficiency"].number(), 1),
                           "% for ", result["parameters"].integer(),
                           " parameters. The largest standard error of a coefficient is ",
                           significant(std::ranges::max(errors), 3), " sigma."));
  }
  const std::string value = result["es2"].is_null()
                                ? "Log determinant " + figure(result["log_det"].number())
                                : "E(s^2) " + figure(result["es2"].number());
  lines.push_back(
      result["proved_best"].flag()
          ? value + ", which meets the bound: no design is better."
          : concat(value, ", not proved best: ", fixed(100 * result["share_of_bound"].number(), 1),
                   "% as efficient as the bound of ", figure(result["bound"].number()),
                   ", which may be out of reach. ", result["starts_at_best"].integer(), " of ",
                   count_of(result["starts"].integer(), "start"), " found it."));
  if (!result["resolution"].is_null()) {
    lines.push_back(concat("Resolution ", result["resolution"].integer(), ", with ",
                           in_words(result["generators"].texts(), 12), "."));
  }
  return lines;
}

void add_aliasing(Document& document, const Value& result) {
  Document::Grid grid{{{"Correlation between"}, {"Largest", true}, {"Mean", true}}};
  for (const Value& kind : result["correlations"].items()) {
    grid.rows.push_back({kind["between"].text(), fixed(kind["largest"].number(), 3),
                         fixed(kind["mean"].number(), 3)});
  }
  if (grid.rows.empty()) return;
  document.add(Document::Heading{"Aliasing"});
  document.add(std::move(grid));
  constexpr std::size_t most_sets = 16;
  Document::Bullets sets;
  std::string first;
  for (const Value& alias : result["aliases"].items()) {
    if (alias["same_as"].text() != first) sets.items.push_back(first = alias["same_as"].text());
    sets.items.back() += " = " + alias["effect"].text();
  }
  if (const std::size_t count = sets.items.size(); count > most_sets) {
    sets.items.resize(most_sets);
    sets.items.push_back(concat("and ", count_of(count - most_sets, "more such set")));
  }
  document.add(Document::Paragraph{sets.items.empty() ? "No two effects are fully aliased."
                                                      : "The runs cannot tell these apart:"});
  if (!sets.items.empty()) document.add(std::move(sets));
}

}  // namespace

Document summarize_design(const Value& result) {
  Document document;
  document.add(Document::Heading{design_title(result)});
  document.add(Document::Bullets{design_quality(result)});
  add_aliasing(document, result);
  add_notes(document, result);
  return document;
}

}  // namespace varsieve
