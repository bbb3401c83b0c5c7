#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace varsieve {

/// One named column of numbers or of text. Copies share their cells.
struct Column {
  enum class Kind {
    /// Each cell is a number.
    numeric,
    /// Each cell is an index into `levels`. What the text means is still open: it may turn out to
    /// be numbers, dates, identifiers, marks for missing values or the levels of a factor.
    text,
    /// Each cell is an index into `levels`, which the user declared. The first is the baseline.
    factor,
  };

  std::string name;
  Kind kind = Kind::numeric;
  /// Row i is `cells[i * stride]`. NaN is a missing value in every kind of column.
  const double* cells = nullptr;
  std::ptrdiff_t stride = 1;
  std::size_t rows = 0;
  std::vector<std::string> levels = {};
  /// Keeps `cells` alive. Null when they are borrowed.
  std::shared_ptr<const void> owner = {};
  /// Set for a sparse column of numbers: `cells` then holds the values of just these rows, which
  /// are in increasing order, and all other rows are zero.
  std::optional<std::span<const int>> stored_rows = {};
  /// Set for a column that stands in for a longer one: how many of its rows hold each level.
  std::vector<std::size_t> tallies = {};

  static Column numbers(std::string name, std::vector<double> values);
  /// Borrows `values`, which must outlive the column.
  static Column view(std::string name, std::span<const double> values);
  /// Borrows the `values` that a column of so many rows has in `stored_rows`.
  static Column sparse(std::string name, std::size_t rows, std::span<const int> stored_rows,
                       const double* values);
  /// A text column from its cells.
  static Column text(std::string name, const std::vector<std::string>& values);

  double operator[](std::size_t row) const {
    return stored_rows ? stored(row) : cells[static_cast<std::ptrdiff_t>(row) * stride];
  }
  /// One row of a sparse column.
  double stored(std::size_t row) const;
};

/// A table whose columns all have the same number of rows.
struct Dataset {
  std::vector<Column> columns = {};
  /// The column to explain when the options name none.
  std::optional<std::string> response = {};
  /// For messages: the file that the table came from, and the line on which each row starts, or
  /// 0 if that is not known.
  std::string source = {};
  std::vector<std::size_t> lines = {};
  /// For a table from several files: the others, by the row at which each starts.
  std::map<std::size_t, std::string> later_sources = {};

  /// Borrows a column-major matrix, as columns x1, x2, ..., and the response, as y.
  static Dataset from_arrays(std::span<const double> x, std::span<const double> y);

  std::size_t rows() const { return columns.empty() ? 0 : columns.front().rows; }
  /// Where a cell is, for a message: `trial.csv, line 41, column "dose"`.
  std::string locate(std::size_t row, const Column& column) const;
};

}  // namespace varsieve
