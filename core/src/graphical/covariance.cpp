#include "graphical/covariance.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "data/column_index.hpp"
#include "data/response_table.hpp"
#include "data/sample.hpp"
#include "data/text_column.hpp"
#include "graphical/log_determinant.hpp"
#include "numeric/householder.hpp"
#include "varsieve/error.hpp"
#include "varsieve/graphical_lasso.hpp"

namespace varsieve {
namespace {

/// What writing a correlation with six digits, or in single precision, may do to it.
constexpr double written_rounding = 1e-6;
/// Products of scales within this range, and their reciprocals, neither overflow nor vanish.
constexpr double largest_deviation = 1e100;

/// The numbers of a table, and the names of their columns.
struct NumberTable {
  std::vector<std::string> names;
  Matrix cells;
};

NumberTable read_numbers(const Dataset& table, Job& job) {
  const ColumnIndex index(table, job);
  if (table.rows() == 0) throw InputError("The table is empty.");
  const int first = has_row_labels(table) ? 1 : 0;
  const int count = static_cast<int>(table.columns.size()) - first;
  if (count > static_cast<int>(limits::graph_variables) ||
      table.rows() > limits::working_cells / count) {
    throw InputError(concat("The table has ", count, " columns of ", table.rows(),
                            " rows. The graphical lasso takes at most ", limits::graph_variables,
                            " columns and ", limits::working_cells, " cells."));
  }
  NumberTable numbers;
  numbers.cells.reshape(static_cast<int>(table.rows()), count);
  for (int j = 0; j < count; ++j) {
    Column column = as_numbers(table, table.columns[first + j], job);
    column.name = numbers.names.emplace_back(index.name(first + j));
    if (index.is_ambiguous(first + j)) index.find(column.name);  // Refuses, with advice.
    double* cells = numbers.cells.col(j);
    for (std::size_t row = 0; row < column.rows; ++row) {
      if (std::isfinite(cells[row] = column[row])) continue;
      throw InputError(concat(table.locate(row, column), ": the value is ",
                              std::isnan(cells[row]) ? "missing" : "infinite",
                              ". The graphical lasso needs a number in every cell."));
    }
  }
  return numbers;
}

void check_deviation(double deviation, const std::string& name) {
  if (deviation < largest_deviation && deviation > 1 / largest_deviation) return;
  throw InputError(concat("The values of ", quote(name),
                          " are too large or too small to compute with. Change their units."));
}

std::vector<double> deviations_on_diagonal(const NumberTable& matrix, std::string_view what) {
  std::vector<double> deviations;
  for (int j = 0; j < matrix.cells.cols(); ++j) {
    const double variance = matrix.cells(j, j);
    if (variance <= 0) {
      throw InputError(concat(what, " has ", variance, " on its diagonal, for ",
                              quote(matrix.names[j]), ", so it is not positive definite. ",
                              variance == 0 ? "Remove that variable, which is constant."
                                            : "A variance cannot be negative."));
    }
    check_deviation(deviations.emplace_back(std::sqrt(variance)), matrix.names[j]);
  }
  return deviations;
}

/// Scales the pair of cells at (i, j) to one correlation.
void symmetrize(Covariance& matrix, int i, int j, std::string_view what) {
  double& upper = matrix.correlation(i, j);
  double& lower = matrix.correlation(j, i);
  const double unit = matrix.deviations[i] * matrix.deviations[j];
  const auto cell = [&](int row, int column) {
    return concat("row ", quote(matrix.names[row]), ", column ", quote(matrix.names[column]),
                  " holds ", shortest(matrix.correlation(row, column)));
  };
  if (std::abs(upper - lower) > 2 * written_rounding * unit) {
    throw InputError(concat(what, " is not symmetric: ", cell(i, j), ", but ", cell(j, i),
                            ". Correct it, or average it with its transpose."));
  }
  if (std::abs(upper) > (1 + 10 * written_rounding) * unit) {
    throw InputError(concat(what, " is not positive semidefinite: ", cell(i, j),
                            ", which is a correlation of ", upper / unit, "."));
  }
  upper = lower = (upper + lower) / (2 * unit);
}

}  // namespace

Covariance read_covariance(const Dataset& table, std::string_view what, Job& job) {
  NumberTable numbers = read_numbers(table, job);
  const int size = numbers.cells.cols();
  if (numbers.cells.rows() != size) {
    throw InputError(concat(what, " must be square, but has ", count_of(table.rows(), "row"),
                            " and ", count_of(size, "column"), ". For rows of data, pass ",
                            job.option("matrix", "correlation"), "."));
  }
  std::vector<double> deviations = deviations_on_diagonal(numbers, what);
  Covariance matrix{std::move(numbers.names), std::move(deviations), std::move(numbers.cells)};
  constexpr int band = 16;  // Of columns, whose rows then share lines of the cache.
  for (int first = 0; first < size; first += band) {
    const int end = std::min(first + band, size);
    for (int i = 0; i < end; ++i) {
      for (int j = std::max(first, i + 1); j < end; ++j) symmetrize(matrix, i, j, what);
    }
  }
  for (int j = 0; j < size; ++j) matrix.correlation(j, j) = 1;
  // Independent errors in the cells move an eigenvalue by about their size times this root.
  if (!log_determinant(matrix.correlation, job.threads(), job,
                       written_rounding * std::sqrt(size))) {
    job.check_interrupt();
    throw InputError(concat(what, " is not positive semidefinite: it has a negative eigenvalue, ",
                            "which no covariance matrix has. Pairwise deletion of missing values ",
                            "or coarse rounding can cause that. Compute it from complete rows."));
  }
  return matrix;
}

Covariance covariance_of_rows(const Dataset& table, Job& job) {
  auto [names, cells] = read_numbers(table, job);
  const int rows = cells.rows();
  for (int j = 0; j < cells.cols(); ++j) {
    Extent extent;
    widen(extent, cells.col(j), nullptr, rows);
    if (is_constant(extent))
      throw InputError(concat(quote(names[j]), " is constant, so it has no precision. Remove it."));
    check_deviation(extent.most - extent.least, names[j]);
    standardize(cells.col(j), cells.col(j), rows, extent.origin, extent.excess / rows, 1);
  }
  std::vector<double> deviations = normalize(cells.columns(), rows);
  for (double& deviation : deviations) deviation /= std::sqrt(rows);
  return {std::move(names), std::move(deviations), correlation_of(cells, job.threads())};
}

Matrix correlation_of(const Matrix& unit_columns, int threads) {
  constexpr int band = 96;
  const int size = unit_columns.cols();
  const int rows = unit_columns.rows();
  const int bands = (size + band - 1) / band;
  Matrix correlation;
  correlation.reshape(size, size);
  // Each task sets a band of the upper triangle, and its mirror image. The longest come first.
  parallel_for(bands, bands < 4 ? 1 : threads, [&](std::size_t task) {
    const int first = (bands - 1 - static_cast<int>(task)) * band;
    const int count = std::min(band, size - first);
    const Columns<double> out = correlation.columns(first, count);
    const Columns<const double> own = unit_columns.columns(first, count);
    for (int j = 0; j < count; ++j) std::fill_n(out[j], first + count, 0.0);
    add_cross_products(out, unit_columns.columns(0, first), own, rows);
    add_gram({out.first + first, out.stride, count}, own, rows);
    mirror(correlation, first, first + count);
    for (int j = 0; j < count; ++j) out[j][first + j] = 1;
  });
  return correlation;
}

}  // namespace varsieve
