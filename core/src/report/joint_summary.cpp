#include "report/joint_summary.hpp"

#include <algorithm>
#include <cmath>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

/// Those that fit beside the names of the coefficients: all in order, or else the best explained.
std::vector<int> responses_to_show(const List& fits, const Record& coefficients) {
  constexpr std::size_t page = 80;
  constexpr std::size_t widest_figure = 12;
  constexpr std::size_t gap = 2;
  const auto explained = [&](int j) { return std::fmax(fits[j]["r_squared"].number(), -1); };
  std::vector<int> order = sequence(static_cast<int>(fits.size()));
  std::ranges::stable_sort(order, std::greater(), explained);
  std::size_t used = 0;
  for (const Field& row : coefficients) used = std::max(used, gap + row.name.size());
  std::vector<int> shown;
  for (const int j : order) {
    used += gap + std::max(widest_figure, fits[j]["response"].text().size());
    if (used > page && !shown.empty()) break;
    shown.push_back(j);
  }
  if (shown.size() == fits.size()) std::ranges::sort(shown);
  return shown;
}

}  // namespace

void add_coefficient_matrix(Document& document, const Value& result) {
  const List fits = result["by_response"].items();
  const Record& coefficients = result["coefficients"].record();
  const std::vector<int> shown = responses_to_show(fits, coefficients);
  Document::Grid grid{{{"Term"}}};
  for (const int j : shown) grid.columns.push_back({fits[j]["response"].text(), true});
  for (const Field& row : coefficients) {
    const std::vector<double> values = row.value.numbers();
    grid.rows.push_back({row.name});
    for (const int j : shown) grid.rows.back().push_back(figure(values[j]));
  }
  grid.rows.push_back({"(R2)"});
  for (const int j : shown) grid.rows.back().push_back(fixed(fits[j]["r_squared"].number(), 3));
  document.add(std::move(grid));
  if (shown.size() == fits.size()) return;
  document.add(Document::Paragraph{
      concat("Shown: the ", shown.size(), " best explained of ", fits.size(),
             " responses. The result's fields hold all coefficients, and the precision matrix.")});
}

}  // namespace varsieve
