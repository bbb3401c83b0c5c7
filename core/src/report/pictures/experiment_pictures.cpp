#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "numeric/kernels.hpp"
#include "report/pictures/pictures.hpp"

namespace varsieve {
namespace {

/// -1 at the lower number or the earlier text, and +1 at the other.
std::vector<double> coded_levels(const List& runs, const std::string& factor) {
  const bool is_text = std::holds_alternative<std::string>(runs[0][factor].variant());
  const auto is_below = [&](const Value& a, const Value& b) {
    return is_text ? a[factor].text() < b[factor].text() : a[factor].number() < b[factor].number();
  };
  const Value& low = *std::ranges::min_element(runs, is_below);
  std::vector<double> levels;
  for (const Value& run : runs) levels.push_back(is_below(low, run) ? 1 : -1);
  return levels;
}

}  // namespace

Pictures picture_design(const Value& result) {
  constexpr std::size_t most_factors_paired = 32;
  const List runs = result["design"].items();
  const int count = static_cast<int>(runs.size());
  std::vector<std::string> names = result["factors"].texts();
  const std::size_t factors = names.size();
  if (factors < 2) return {};
  std::vector<std::vector<double>> columns;
  columns.reserve(factors);
  for (const std::string& factor : names) columns.push_back(coded_levels(runs, factor));
  for (std::size_t a = 0; a < factors && factors <= most_factors_paired; ++a) {
    for (std::size_t b = a + 1; b < factors; ++b) {
      names.push_back(concat(names[a], ":", names[b]));
      std::vector<double> product = columns[a];
      multiply(product.data(), columns[b].data(), count);
      columns.push_back(std::move(product));
    }
  }
  const std::vector<double> ones(count, 1);
  for (std::vector<double>& column : columns) {
    const double mean = dot(column.data(), ones.data(), count) / count;
    standardize(column.data(), column.data(), count, mean, 0,
                std::abs(mean) < 1 ? 1 / std::sqrt(count * (1 - mean * mean)) : 0);
  }
  const bool paired = names.size() > factors;
  Picture picture = draw_pairs(
      {"aliases", "Aliasing",
       concat("The size of the correlation between effects.",
              paired ? " Main effects come before the lines, and pairs after." : "")},
      names,
      [&](int i, int j) { return std::abs(dot(columns[i].data(), columns[j].data(), count)); }, 1);
  if (paired) {
    picture.add_level(static_cast<double>(factors) - 0.5);
    picture.add_upright(static_cast<double>(factors) - 0.5);
  }
  return {picture};
}

Pictures picture_screening(const Value& result) {
  constexpr std::size_t most_effects = 24;
  List effects = result["selected"].items();
  if (effects.empty()) return {};
  std::ranges::stable_sort(effects, std::greater(), [](const Value& effect) {
    return std::abs(effect["coefficient"].number());
  });
  effects.resize(std::min(effects.size(), most_effects));
  std::vector<std::string> names;
  Picture::Mark bars{Picture::Kind::box, colours::blue};
  for (const Value& effect : effects) {
    const auto row = static_cast<double>(names.size());
    bars.add(0, row - 0.35, effect["coefficient"].number(), row + 0.35);
    names.push_back(effect["effect"].text());
  }
  std::vector<double> ends = bars.x_end;
  ends.push_back(0);
  return {{"effects",
           "The largest selected effects",
           "",
           number_axis("Coefficient", ends),
           name_axis(names),
           {bars},
           static_cast<int>(names.size()) + 1}};
}

Pictures picture_study(const Value& result) {
  std::vector<std::string> methods;
  std::map<std::string, List> outcomes;
  for (const Value& outcome : result["results"].items()) {
    const std::string& method = outcome["method"].text();
    if (outcome["replicates"].integer() == 0) continue;
    if (outcomes[method].empty()) methods.push_back(method);
    outcomes[method].push_back(outcome);
  }
  if (methods.empty()) return {};
  const std::size_t scenarios = result["scenarios"].items().size();
  Picture picture{"simulation",
                  "What each method finds",
                  scenarios > 1 ? concat("Means over ", scenarios,
                                         " scenarios. Lines reach from the least to the most.")
                                : "Lines reach two standard errors.",
                  share_axis("Share"),
                  name_axis(methods),
                  {},
                  2 * static_cast<int>(methods.size()) + 1};
  const auto add_measure = [&](const std::string& field, Picture::Mark means, double offset) {
    Picture::Mark bars{Picture::Kind::segment, means.colour, 0.6};
    for (int row = 0; const std::string& method : methods) {
      const double y = row++ + offset;
      std::vector<double> values = numbers_in(outcomes[method], field);
      std::erase_if(values, [](double value) { return std::isnan(value); });
      if (values.empty()) continue;
      const double reach =
          scenarios > 1 ? 0 : std::fmax(2 * outcomes[method][0][field + "_se"].number(), 0);
      bars.add(std::max(std::ranges::min(values) - reach, 0.0), y,
               std::min(std::ranges::max(values) + reach, 1.0), y);
      means.add(std::reduce(values.begin(), values.end()) / static_cast<double>(values.size()), y);
    }
    picture.add(std::move(bars));
    picture.add(std::move(means));
  };
  add_measure("sensitivity", {Picture::Kind::dot, colours::blue, 1, "Sensitivity"}, -0.15);
  add_measure("fdr", {Picture::Kind::frame, colours::red, 1, "False discovery rate"}, 0.15);
  return {picture};
}

}  // namespace varsieve
