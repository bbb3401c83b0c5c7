#include "data/contrasts.hpp"

#include <array>
#include <cmath>
#include <set>

#include "base/text.hpp"

namespace varsieve {
namespace {

/// Stops at the fourth.
std::set<double> first_values(const Column& cells, const RowSet& rows) {
  std::set<double> values;
  for (int i = 0; i < rows.size() && values.size() <= 3; ++i) values.insert(cells[rows[i]]);
  return values;
}

std::array<Variable, 2> parts_of(Variable variable, const std::set<double>& values) {
  const auto mean = [&](auto function) {
    double sum = 0;
    for (const double value : values) sum += function(value);
    return sum / 3;
  };
  const double centre = variable.centre = mean([](double x) { return x; });
  const double variance = mean([&](double x) { return std::pow(x - centre, 2); });
  const double skew = mean([&](double x) { return std::pow(x - centre, 3); }) / variance;
  std::array parts{variable, variable};
  parts[0].contrast = {0, 1};
  parts[1].contrast = {-variance, -skew, 1};
  for (Variable& part : parts) {
    const double size =
        std::sqrt(mean([&](double x) { return std::pow(apply_contrast(part, x), 2); }));
    for (double& coefficient : part.contrast) coefficient /= size;
  }
  return parts;
}

}  // namespace

void split_three_levels(Sample& sample, Job& job) {
  Frame& frame = sample.frame;
  std::vector<Variable> variables = std::exchange(frame.variables, {});
  std::vector<Column> cells = std::exchange(frame.cells, {});
  const std::vector<int> sources = std::exchange(sample.sources, {});
  std::vector<std::string> split;
  for (int v = 0; v < std::ssize(variables); ++v) {
    const auto add = [&](Variable variable, Column column) {
      frame.variables.push_back(std::move(variable));
      frame.cells.push_back(std::move(column));
      sample.sources.push_back(sources[v]);
    };
    const std::set<double> values = first_values(cells[v], frame.rows);
    if (v < frame.responses || variables[v].is_factor() || values.size() != 3) {
      add(std::move(variables[v]), std::move(cells[v]));
      continue;
    }
    split.push_back(quote(variables[v].column));
    for (const Variable& part : parts_of(variables[v], values)) {
      std::vector<double> coded(cells[v].rows);
      for (std::size_t row = 0; row < coded.size(); ++row)
        coded[row] = apply_contrast(part, cells[v][row]);
      add(part, Column::numbers(part.column, std::move(coded)));
    }
  }
  sample.extents = frame.rows.extents(frame.cells, job.threads());
  job.note("split_levels", split.empty()
                               ? "No numeric column has three values, so none is split."
                               : concat("Split into linear (.L) and quadratic (.Q) parts, each "
                                        "with mean 0 and mean square 1 over its three values: ",
                                        in_words(split), "."));
}

}  // namespace varsieve
