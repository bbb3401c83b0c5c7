#include <algorithm>
#include <cmath>
#include <tuple>

#include "api/dense_rows.hpp"
#include "api/result_fields.hpp"
#include "api/task.hpp"
#include "report/graph_summary.hpp"
#include "varsieve/graphical_lasso.hpp"

namespace varsieve {
namespace {

Record figures_of(const GraphEstimate& estimate) {
  return {{"penalty", estimate.penalty}, {"objective", estimate.objective},
          {"loss", estimate.loss},       {"gap", estimate.gap},
          {"edges", estimate.edges},     {"blocks", estimate.blocks},
          {"sweeps", estimate.sweeps},   {"converged", estimate.converged}};
}

Table path_table(const std::vector<GraphEstimate>& estimates) {
  Table table;
  for (const Field& field : figures_of(estimates[0])) table.columns.push_back(field.name);
  for (const GraphEstimate& estimate : estimates) {
    List& row = table.rows.emplace_back();
    for (Field& field : figures_of(estimate)) row.push_back(std::move(field.value));
  }
  return table;
}

/// The few pairs with the largest partial correlations, for a summary.
Table strongest_edges(const SparseMatrix& precision) {
  struct Edge {
    int first;
    int second;
    double correlation;
  };
  std::vector<double> roots;
  std::vector<Edge> edges;
  for (int j = 0; j < std::ssize(precision.row_names); ++j) {
    int diagonal = precision.starts[j];
    while (precision.rows[diagonal] < j) ++diagonal;
    roots.push_back(std::sqrt(precision.values[diagonal]));
    for (int cell = precision.starts[j]; cell < diagonal; ++cell) {
      const int i = precision.rows[cell];
      edges.push_back({i, j, -precision.values[cell] / (roots[i] * roots[j])});
    }
  }
  std::vector<Edge> strongest(std::min<std::size_t>(edges.size(), 10));
  std::ranges::partial_sort_copy(edges, strongest, [](const Edge& a, const Edge& b) {
    return std::tuple(-std::abs(a.correlation), a.first, a.second) <
           std::tuple(-std::abs(b.correlation), b.first, b.second);
  });
  Table table{{"first", "second", "partial_correlation"}};
  for (const auto& [first, second, correlation] : strongest)
    table.rows.push_back({precision.row_names[first], precision.row_names[second], correlation});
  return table;
}

Value graph_fields(GraphPath path) {
  const SparseMatrix& last = path.estimates.back().precision;
  Record fields = figures_of(path.estimates.back());
  fields.push_back({"variables", last.row_names});
  fields.push_back({"precision", dense_rows(last)});
  fields.push_back({"strongest_edges", strongest_edges(last)});
  fields.push_back({"path", path_table(path.estimates)});
  List precisions;
  for (GraphEstimate& estimate : path.estimates)
    precisions.emplace_back(std::move(estimate.precision));
  fields.push_back({"precisions", precisions.size() > 1 ? Value(std::move(precisions)) : Value()});
  fields.push_back({"notes", to_table(path.notes)});
  return fields;
}

Value run_graphical_lasso(const Inputs& inputs, const Record& options, const Context& context) {
  return graph_fields(graphical_lasso(inputs.data,
                                      decode<GraphicalOptions>("graphical_lasso", options, context),
                                      context, inputs.table("start")));
}

}  // namespace

std::vector<Task> graphical_tasks() {
  return {{"graphical_lasso", "Estimate a sparse precision matrix from a covariance matrix.",
           specs_of<GraphicalOptions>, run_graphical_lasso, summarize_graph}};
}

}  // namespace varsieve
