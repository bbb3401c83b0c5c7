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

constexpr std::array<MeasureColumn, 5> measure_columns{{{"sensitivity", "Sensitivity", 3},
                                                        {"fdr", "FDR", 3},
                                                        {"type1", "Type I", 4},
                                                        {"size_error", "Size error", 2},
                                                        {"exact_recovery", "Exact", 3}}};

/// 0.922(19), for a mean of 0.922 with a standard error of 0.019.
std::string with_error(const Value& row, const std::string& field, int decimals) {
  const double mean = row[field].number();
  const double se = row[field + "_se"].number();
  if (std::isnan(mean)) return "-";
  return fixed(mean, decimals) +
         (se > 0 ? concat("(", fixed(se * std::pow(10, decimals), 0), ")") : "");
}

/// The rows of one scenario, ending with its runs or with the kind of effect.
Document::Grid grid_of_measures(std::span<const Value> rows, bool by_kind) {
  Document::Grid grid{{{"Method"}}};
  for (const MeasureColumn& column : measure_columns) grid.columns.push_back({column.title, true});
  grid.columns.push_back({by_kind ? "Effects" : "Runs", true});
  for (const Value& row : rows) {
    std::vector<std::string>& cells = grid.rows.emplace_back(1, row["method"].text());
    for (const MeasureColumn& column : measure_columns)
      cells.push_back(with_error(row, column.field, column.decimals));
    cells.push_back(by_kind ? row["effects"].text() : with_error(row, "runs", 1));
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
    document.add(grid_of_measures(overall, false));
    if (apart.size() > overall.size()) document.add(grid_of_measures(apart, true));
  }
  document.add(
      Document::Paragraph{"In parentheses: the standard error, in units of the last digit."});
  add_notes(document, result);
  return document;
}

}  // namespace varsieve
