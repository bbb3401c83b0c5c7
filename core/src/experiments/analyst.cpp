#include "experiments/analyst.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "experiments/factors.hpp"
#include "selection/choice.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// Removes from every column its part along one of them.
void sweep_out(Matrix& columns, int pivot) {
  const int rows = columns.rows();
  const std::vector<double> direction(columns.col(pivot), columns.col(pivot) + rows);
  const double squares = dot(direction.data(), direction.data(), rows);
  for (int j = 0; j < columns.cols(); ++j) {
    add_scaled(columns.col(j), -dot(columns.col(j), direction.data(), rows) / squares,
               direction.data(), rows);
  }
}

}  // namespace

Analyst::Analyst(const Recipe& recipe, const Layout& layout, int k, Job& job)
    : recipe_(recipe), k_(k) {
  if (recipe.rule) {
    columns_ = layout.model.columns(layout.levels);
  } else {
    prepare_design(layout, job);
  }
}

void Analyst::prepare_design(const Layout& layout, Job& job) {
  const int runs = layout.levels.rows();
  std::string response = "y";
  while (std::count(layout.names.begin(), layout.names.end(), response) > 0) response += "_";
  std::vector<double> placeholder(runs);
  std::iota(placeholder.begin(), placeholder.end(), 0.5);
  table_ = {{Column::numbers(response, placeholder)}, response};
  for (int j = 0; j < layout.model.factors; ++j) {
    const double* levels = layout.levels.col(j);
    table_.columns.push_back(Column::numbers(layout.names[j], {levels, levels + runs}));
  }
  Options options = recipe_.options;
  std::map<Effect, int> places;
  for (const Effect& effect : layout.model.effects) {
    places.emplace(effect, static_cast<int>(places.size()));
    if (!effect.is_main()) options.interaction.push_back(effect.name(layout.names));
  }
  Job quiet = job.part();  // Notes on how a table was read do not apply to one made here.
  design_.emplace(table_, options, quiet);
  const auto factor_of = [&](int variable) {
    return find_factor(design_->frame().variables[variable].column, layout.names);
  };
  for (const Term& term : design_->terms()) {
    effect_of_term_.push_back(
        places.at({factor_of(term.first), term.is_product() ? factor_of(term.second) : -1}));
  }
}

Finding Analyst::select(std::span<const double> response, Job& job) const {
  const auto [least, most] = std::minmax_element(response.begin(), response.end());
  if (*least == *most) return {};
  if (!design_) return {select_by_r2(response)};
  Design design = *design_;
  design.replace_response(response);
  Finding finding;
  try {
    const Screened screened(design, recipe_.options, job);
    const Choice choice = choose(screened, recipe_.options, job);
    if (choice.top.empty()) return finding;
    for (const int term : screened.in_whole(choice.top[0].terms))
      finding.effects.push_back(effect_of_term_[term]);
    finding.proved = choice.proved;
  } catch (const InputError& error) {
    throw InputError(concat("In the method ", quote(recipe_.name), ": ", error.what()));
  }
  std::sort(finding.effects.begin(), finding.effects.end());
  return finding;
}

// Unlike forward selection, this rule may use up every degree of freedom.
Subset Analyst::select_by_r2(std::span<const double> response) const {
  const int runs = columns_.rows();
  Matrix rest = columns_;
  double* residual = rest.append_column();
  standardize(residual, response.data(), runs, response[0], 0, 1);
  sweep_out(rest, 0);
  const double percent = dot(residual, residual, runs) / 100;
  const double least_gain = std::max(recipe_.rule->increment.value_or(99.0 / k_), tie_tolerance);
  const double enough = 100 - recipe_.rule->threshold + tie_tolerance;
  Subset selected;
  while (dot(residual, residual, runs) / percent > enough) {
    int best = 0;
    double gain = least_gain;
    for (int j = 1; j < columns_.cols(); ++j) {
      constexpr double dependent = 1e-9;  // Of a sum of squares that was about `runs`.
      const double squares = dot(rest.col(j), rest.col(j), runs);
      if (squares <= dependent) continue;
      const double rise = std::pow(dot(rest.col(j), residual, runs), 2) / squares / percent;
      if (rise <= gain * (1 + tie_tolerance)) continue;
      best = j;
      gain = rise;
    }
    if (best == 0) break;
    sweep_out(rest, best);
    selected = toggled(selected, best - 1);
  }
  return selected;
}

}  // namespace varsieve
