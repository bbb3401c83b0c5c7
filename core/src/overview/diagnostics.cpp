#include "overview/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <set>

#include "base/text.hpp"
#include "logistic/outcomes.hpp"
#include "selection/procedure.hpp"

namespace varsieve {
namespace {

using Residuals = std::vector<Report::Residual>;

/// Single residuals of a binary response lie on two lines and show nothing.
Residuals means_of_neighbours(Residuals all) {
  const auto groups = static_cast<std::size_t>(std::min(std::sqrt(all.size()), 40.0));
  std::ranges::stable_sort(all, {}, &Report::Residual::fitted);
  Residuals means;
  for (auto first = all.begin(), last = first; first != all.end(); first = last) {
    last += std::min<std::ptrdiff_t>(std::ssize(all) / groups, all.end() - last);
    while (last != all.end() && last->fitted == last[-1].fitted) ++last;
    if (all.end() - last < std::ssize(all) / static_cast<std::ptrdiff_t>(2 * groups))
      last = all.end();
    Report::Residual& mean = means.emplace_back();
    for (const Report::Residual& row : std::span(first, last)) {
      mean.fitted += row.fitted / static_cast<double>(last - first);
      mean.residual += row.residual / static_cast<double>(last - first);
    }
  }
  return means;
}

Residuals thinned(Residuals all) {
  constexpr std::size_t most_points = 500;
  constexpr std::size_t largest = 20;
  if (all.size() <= most_points) return all;
  Residuals kept(largest);
  const auto size_of = [](const Report::Residual& row) { return std::abs(row.residual); };
  std::ranges::partial_sort_copy(all, kept, std::greater(), size_of, size_of);
  for (std::size_t i = 0; i < most_points - largest; ++i) {
    const Report::Residual& row = all[i * all.size() / (most_points - largest)];
    if (size_of(row) < size_of(kept[largest - 1])) kept.push_back(row);
  }
  return kept;
}

/// As -1 and +1, or nothing unless it has two values that each take a third of the rows.
std::vector<int> as_balanced_signs(const std::vector<double>& cells) {
  const auto [low, high] = std::ranges::minmax(cells);
  const auto lows = std::ranges::count(cells, low);
  const auto highs = std::ranges::count(cells, high);
  std::vector<int> signs;
  if (lows + highs != std::ssize(cells) || 3 * std::min(lows, highs) < std::ssize(cells))
    return signs;
  for (const double cell : cells) signs.push_back(cell == high ? 1 : -1);
  return signs;
}

}  // namespace

Residuals sample_residuals(const Dataset& data, const Design& design, const Model& model,
                           Job& job) {
  if (design.responses() > 1) return {};
  const std::vector<double> fitted =
      linear_predictor(model, read_frame(model.variables, data, job), job);
  const std::vector<double> observed = design.read(design.columns());
  Residuals all;
  for (int i = 0; i < design.rows(); ++i) {
    const double linear = fitted[design.frame().rows[i]];
    const double value = design.is_binomial() ? probability_of(linear) : linear;
    if (std::isfinite(value)) all.push_back({value, observed[i] - value});
  }
  return design.is_binomial() ? means_of_neighbours(std::move(all)) : thinned(std::move(all));
}

std::vector<Coefficient> two_level_effects(const Design& design) {
  constexpr int most_runs = 256;
  constexpr int most_factors = 64;
  const auto factors = static_cast<int>(design.response() -
                                        std::ranges::count_if(design.terms(), &Term::is_product));
  if (design.is_binomial() || design.responses() > 1 || design.rows() > most_runs ||
      factors > most_factors)
    return {};
  std::vector<std::vector<int>> signs;
  for (int term = 0; term < factors; ++term) {
    if (design.width(term) > 1 ||
        signs.emplace_back(as_balanced_signs(design.read(design.first_column(term)))).empty())
      return {};
  }
  const std::vector<double> response = design.read(design.columns());
  std::vector<Coefficient> effects;
  std::set<std::vector<int>> seen{std::vector<int>(design.rows(), 1)};
  const auto add = [&](std::string name, std::vector<int> column) {
    std::array<double, 2> sums{};
    const auto highs = static_cast<double>(std::ranges::count(column, 1));
    for (int i = 0; i < design.rows(); ++i)
      sums[column[i] > 0 ? 1 : 0] += response[i] - response[0];
    std::ranges::transform(column, column.begin(),
                           [first = column[0]](int sign) { return sign * first; });
    if (seen.insert(column).second)
      effects.push_back({std::move(name), sums[1] / highs - sums[0] / (design.rows() - highs)});
  };
  for (int a = 0; a < factors; ++a) add(design.terms()[a].name, signs[a]);
  for (int a = 0; a < factors; ++a) {
    for (int b = a + 1; b < factors; ++b) {
      std::vector<int> product(design.rows());
      std::ranges::transform(signs[a], signs[b], product.begin(), std::multiplies());
      add(concat(design.terms()[a].name, ":", design.terms()[b].name), std::move(product));
    }
  }
  return effects;
}

}  // namespace varsieve
