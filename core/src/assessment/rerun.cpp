#include "assessment/rerun.hpp"

#include <algorithm>

#include "selection/prepare_design.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// The cells of a model's variable in some rows, as the model codes them.
Column gather_cells(const Variable& variable, const Frame& frame, int source,
                    std::span<const int> rows, std::vector<bool>& unseen) {
  const Column& all = frame.cells[source];
  std::vector<double> cells(rows.size());
  std::ranges::transform(rows, cells.begin(), [&](int row) { return all[frame.rows[row]]; });
  const std::vector<std::string>& levels = frame.variables[source].levels;
  if (variable.levels.size() < levels.size()) {
    std::vector<std::size_t> codes;  // A resample keeps the order of its levels.
    for (std::size_t next = 0; const std::string& level : levels) {
      const bool seen = next < variable.levels.size() && variable.levels[next] == level;
      codes.push_back(seen ? next++ : variable.levels.size());
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t code = codes[static_cast<std::size_t>(cells[i])];
      if (code == variable.levels.size()) unseen[i] = true;
      cells[i] = static_cast<double>(code);
    }
  }
  return Column::numbers({}, std::move(cells));
}

/// For each variable of a model, which of the design's it is.
std::vector<int> sources_of(const FittedModel& fitted, const Design& design) {
  const Model& model = fitted.model;
  std::vector<int> sources(model.variables.size());
  for (std::size_t t = 0; t < model.terms.size(); ++t) {
    const Term& term = design.terms()[fitted.terms[t]];
    sources[model.terms[t].first] = term.first;
    if (term.is_product()) sources[model.terms[t].second] = term.second;
  }
  return sources;
}

}  // namespace

Rerun rerun(const Design& training, const Options& options, Job& job) {
  if (training.responses() == 1 && training.factor(training.columns()) == 0)
    return {.obstacle = "The response has only one value or class there."};
  try {
    check_family(training, options, job);
    return {fit_procedure(training, options, job)};
  } catch (const InputError& error) {
    return {.obstacle = error.what()};
  }
}

std::vector<double> predict_rows(const FittedModel& fitted, const Design& design,
                                 std::span<const int> rows, int& unseen, Job& job) {
  const Model& model = fitted.model;
  Frame frame{RowSet(static_cast<int>(rows.size())), model.variables, {}};
  std::vector<bool> has_unseen(rows.size());
  for (std::size_t variable = 0; const int source : sources_of(fitted, design))
    frame.cells.push_back(
        gather_cells(model.variables[variable++], design.frame(), source, rows, has_unseen));
  unseen += static_cast<int>(std::count(has_unseen.begin(), has_unseen.end(), true));
  return linear_predictor(model, frame, job);
}

std::vector<double> fitted_values(const FittedModel& fitted, const Design& design, Job& job) {
  Frame frame{design.frame().rows, fitted.model.variables, {}};
  for (const int source : sources_of(fitted, design))
    frame.cells.push_back(design.frame().cells[source]);
  return linear_predictor(fitted.model, frame, job);
}

}  // namespace varsieve
