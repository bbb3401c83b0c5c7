#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "report/experiment_summaries.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

struct MeasureColumn {
  const char* field;
  const char* title;
  int decimals;
};

constexpr std::array<MeasureColumn, 6> measure_columns{{{"sensitivity", "Sensitivity", 3},
                                                        {"fdr", "FDR", 3},
                                                        {"type1", "Type I", 4},
                                                        {"size_error", "Size error", 2},
                                                        {"exact_recovery", "Exact", 3},
                                                        {"runs", "Runs", 1}}};

/// Methods with settings have names too long for a table, so they go by a word and a number.
class MethodLabels {
 public:
  std::string of(const std::string& method) {
    const std::size_t space = method.find(' ');
    if (space == std::string::npos) return method;
    const auto place = std::ranges::find(methods_, method) - methods_.begin();
    if (place == std::ssize(methods_)) methods_.push_back(method);
    return concat(method.substr(0, space), " [", place + 1, "]");
  }

  Document::Bullets key() const {
    Document::Bullets key;
    for (const std::string& method : methods_)
      key.items.push_back(concat("[", key.items.size() + 1, "] is ", quote(method), "."));
    return key;
  }

 private:
  std::vector<std::string> methods_;
};

/// A line of means for each of a scenario's rows, over a line of their standard errors.
Document::Grid grid_of_measures(std::span<const Value> rows, bool by_kind, MethodLabels& labels) {
  const auto columns = std::span(measure_columns).first(measure_columns.size() - (by_kind ? 1 : 0));
  Document::Grid grid{{{"Method"}}};
  if (by_kind) grid.columns.push_back({"Effects"});
  for (const MeasureColumn& column : columns) grid.columns.push_back({column.title, true});
  for (const Value& row : rows) {
    std::vector<std::string> means{labels.of(row["method"].text())};
    if (by_kind) means.emplace_back(row["effects"].text() == "main" ? "main" : "pairs");
    std::vector<std::string> errors(means.size());
    for (const MeasureColumn& column : columns) {
      const double mean = row[column.field].number();
      const double se = row[concat(column.field, "_se")].number();
      means.push_back(std::isnan(mean) ? "-" : fixed(mean, column.decimals));
      errors.push_back(std::isnan(se) ? "-" : concat("(", fixed(se, column.decimals), ")"));
    }
    grid.rows.insert(grid.rows.end(), {means, errors});
  }
  return grid;
}

/// Takes from the front of `rows` those of one scenario.
std::span<const Value> take_scenario(std::span<const Value>& rows, const Value& scenario) {
  const auto end = std::ranges::find_if(rows, [&](const Value& row) {
    return row["scenario"].integer() != scenario["scenario"].integer();
  });
  const std::span<const Value> own(rows.begin(), end);
  rows = rows.subspan(own.size());
  return own;
}

std::string describe_replicates(std::span<const Value> rows) {
  std::set<std::int64_t> counts;
  for (const Value& row : rows) counts.insert(row["replicates"].integer());
  if (counts.size() > 1) return concat(*counts.begin(), " to ", *counts.rbegin(), " replicates");
  return count_of(counts.empty() ? 0 : *counts.begin(), "replicate");
}

}  // namespace

Document summarize_study(const Value& result) {
  const List results = result["results"].items();
  const List by_kind = result["by_kind"].items();
  std::span<const Value> results_left = results;
  std::span<const Value> by_kind_left = by_kind;
  Document document;
  MethodLabels labels;
  for (const Value& scenario : result["scenarios"].items()) {
    const std::span<const Value> overall = take_scenario(results_left, scenario);
    const std::span<const Value> apart = take_scenario(by_kind_left, scenario);
    document.add(Document::Heading{concat(scenario["factors"].integer(), " factors, active rate ",
                                          scenario["active_rate"].number(), ", mean effect ",
                                          scenario["effect_mean"].number())});
    document.add(Document::Paragraph{concat(describe_replicates(overall), ", each with ",
                                            fixed(scenario["expected_active"].number(), 2),
                                            " active effects expected.")});
    const auto is_empty = [](const Value& row) { return row["replicates"].integer() == 0; };
    if (std::ranges::all_of(overall, is_empty)) continue;
    document.add(grid_of_measures(overall, false, labels));
    if (apart.size() > overall.size()) document.add(grid_of_measures(apart, true, labels));
  }
  Document::Bullets key = labels.key();
  key.items.emplace_back("Standard errors are in parentheses.");
  document.add(Document::Heading{"Key"});
  document.add(std::move(key));
  add_notes(document, result);
  return document;
}

}  // namespace varsieve
