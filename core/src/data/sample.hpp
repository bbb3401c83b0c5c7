#pragma once

#include <optional>
#include <vector>

#include "data/frame.hpp"
#include "data/roles.hpp"

namespace varsieve {

/// Whether each cell in `rows` is one of the two extremes.
bool has_only(const Column& cells, const RowSet& rows, const Extent& extremes);

/// The rows and variables on which all models are compared.
struct Sample {
  /// The responses come first. Predictors follow in the order of the table.
  Frame frame;
  /// Each variable's column in the table, and its extent over the rows.
  std::vector<int> sources;
  std::vector<Extent> extents;
  /// One for each row used, or none.
  std::vector<double> weights;
  /// For each row of the table, a number that the rows of its group share. None without groups.
  std::optional<Column> groups;

  bool is_two_valued(int v) const { return has_only(frame.cells[v], frame.rows, extents[v]); }

  /// Removes the variables for which `unwanted(index)` is true.
  void remove_variables(const std::function<bool(int)>& unwanted);
};

/// Reads the responses, the weights and the predictors, sets aside columns that can explain
/// nothing, and keeps the rows that are complete and have positive weight. Notes all that it drops.
Sample take_sample(const Dataset& data, const ColumnIndex& index, const Roles& roles,
                   const Options& options, Job& job);

/// Removes the rows of weight zero, and returns how many. Throws at a weight that cannot be one.
int drop_weightless(const Dataset& data, const Column& weights, RowSet& rows);
void note_weightless(int rows, Job& job);
/// Throws unless they are whole numbers, and their sum is within the limit on rows.
void check_frequencies(const std::vector<double>& frequencies);

/// Throws at the first infinite cell in `rows`.
void require_finite(const Dataset& data, const Column& cells, const RowSet& rows);

/// The logarithm of each cell in `rows`. Throws at the first that is not positive.
Column logarithm(const Dataset& data, const Column& cells, const RowSet& rows);

/// Whether all values are equal but for rounding, as 0.3 and 0.1 + 0.2 are.
bool is_constant(const Extent& extent);

}  // namespace varsieve
