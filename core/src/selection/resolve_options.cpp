#include "selection/resolve_options.hpp"

#include <utility>

#include "base/option_set.hpp"
#include "methods/method.hpp"
#include "selection/option_conflicts.hpp"

namespace varsieve {
namespace {

std::vector<double> steps(double first, double step, int count) {
  std::vector<double> values(count);
  for (int i = 0; i < count; ++i) values[i] = first + i * step;
  return values;
}

void set_if_automatic(std::string& option, const char* value) {
  if (option == "auto") option = value;
}

void set_if_empty(std::vector<double>& option, std::vector<double> values) {
  if (option.empty()) option = std::move(values);
}

void apply_screening_preset(Options& options) {
  const std::string& method = options.method;
  options.li_lin = options.li_lin || method == "scad";
  if (options.li_lin) return;
  set_if_automatic(options.criterion, "maic");
  if (proposes_models(options)) set_if_automatic(options.empty_model, "last");
  const std::vector<double> levels{0.05, 0.10, 0.15};
  if (method == "stepwise" && options.alpha_in.empty()) set_if_empty(options.alpha_out, levels);
  if (method == "forward" || method == "stepwise") set_if_empty(options.alpha_in, levels);
  if (method == "lasso" && options.lambdas.empty() && !options.grid_size) options.knots = true;
  if (method == "dantzig" && options.gamma_unit == "auto")
    set_if_empty(options.gammas, steps(3, 1, 18));
}

/// The settings of the examples in chapter 3 of Givens and Hoeting, Computational Statistics.
void apply_textbook_preset(Options& options) {
  const std::string& method = options.method;
  set_if_automatic(options.neighbourhood, "flip1");
  options.starts = options.starts.value_or(method == "local" ? 5 : 1);
  if (method == "local") options.moves = options.moves.value_or(15);
  if (method == "tabu") {
    options.moves = options.moves.value_or(75);
    options.tenure = options.tenure.value_or(5);
  }
  if (method == "anneal") {
    options.temperature = options.temperature.value_or(10);
    if (options.cooling == "geometric") options.cooling_rate = options.cooling_rate.value_or(0.9);
    set_if_empty(options.stage_lengths,
                 {60, 60, 60, 60, 60, 120, 120, 120, 120, 120, 220, 220, 220, 220, 220});
  }
  if (method == "genetic") {
    options.population = options.population.value_or(20);
    options.generations = options.generations.value_or(100);
    options.mutation = options.mutation.value_or(0.01);
    options.elite = options.elite.value_or(0);
    set_if_automatic(options.parents, "rank_uniform");
    set_if_automatic(options.crossover, "one_point");
  }
}

void apply_stochastic_defaults(Options& options) {
  if (!method_named(options.method).stochastic) return;
  if (options.preset == "textbook") apply_textbook_preset(options);
  if (options.method == "genetic") set_if_automatic(options.parents, "tournament");
}

void apply_selection_defaults(Options& options) {
  if (options.preset == "screening") apply_screening_preset(options);
  if (options.li_lin) {
    set_if_automatic(options.criterion, "gcv");
    set_if_automatic(options.coefficients, "penalized");
    set_if_empty(options.alpha_in, {0.1});
    set_if_empty(options.multipliers, steps(2, 0.25, 9));
  }
  if (options.method == "dantzig") {
    if (options.criterion == "auto" && options.min_size == 0)
      options.permutations = options.permutations.value_or(399);
    set_if_automatic(options.criterion, "maic");
    set_if_automatic(options.coefficients, "refit");
    set_if_automatic(options.gamma_unit, options.gammas.empty() ? "delta" : "absolute");
    if (options.coefficients == "refit" && options.gamma_unit == "delta")
      set_if_empty(options.gammas, steps(0.1, 0.05, 18));
    if (options.gamma_unit == "largest") set_if_empty(options.gammas, {0.1});
    if (options.deltas.empty()) options.grid_size = options.grid_size.value_or(101);
  }
  const bool on_path = method_named(options.method).trace != nullptr;
  set_if_automatic(options.coefficients,
                   on_path && options.criterion == "cv" && !options.firth ? "penalized" : "refit");
}

}  // namespace

Options resolve_options(Options options, std::string_view verb, OptionStyle style) {
  OptionSet(options, verb).check(style);
  const bool selects = verb == "select";
  if (selects) {
    apply_selection_defaults(options);
  } else {
    set_if_automatic(options.method, verb == "path" ? "lasso" : "tabu");
  }
  apply_stochastic_defaults(options);
  const bool needs_grid =
      method_named(options.method).whole_terms && !options.knots && !options.li_lin;
  if (needs_grid && options.lambdas.empty()) options.grid_size = options.grid_size.value_or(100);
  refuse_conflicts(options, selects, style);
  return options;
}

Options resolve_with_outer_groups(Options options, OptionStyle style) {
  const std::optional<std::string> groups = std::exchange(options.groups, {});
  options = resolve_options(std::move(options), "select", style);
  options.groups = groups;
  return options;
}

}  // namespace varsieve
