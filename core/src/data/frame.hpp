#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "numeric/kernels.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/model.hpp"

namespace varsieve {

/// Some rows of a table, in order.
class RowSet {
 public:
  /// Work proceeds by blocks of rows, so that it stays in cache whichever way the table is laid
  /// out.
  static constexpr int block = 512;

  RowSet() = default;
  explicit RowSet(int table_rows) : size_(table_rows), table_rows_(table_rows) {}

  int size() const { return size_; }
  int operator[](int i) const { return chosen_.empty() ? i : chosen_[i]; }

  /// Removes the rows of the table for which `unwanted` is true, and returns how many.
  int remove_if(const std::function<bool(int)>& unwanted);

  /// Calls `visit(place, value)` for each stored cell of a sparse column in these rows.
  void for_each_stored(const Column& column, const auto& visit) const {
    for (std::size_t i = 0; i < column.stored_rows->size(); ++i) {
      if (const int place = place_of((*column.stored_rows)[i]); place >= 0)
        visit(place, column.cells[i]);
    }
  }
  /// The extent of a sparse column, in time that grows with its stored cells alone.
  Extent extent_of_stored(const Column& column, std::span<const double> weights) const;

  /// The cells of `column` in `count` of these rows from `first`: in place if they lie together,
  /// and otherwise copied to `buffer`.
  const double* read(const Column& column, int first, int count, double* buffer) const;
  /// If the first `simd::width` of `columns` lie side by side in a row-major array, copies these
  /// rows of them to `out`, which is several times faster than one by one, and returns true.
  bool read_together(std::span<const Column> columns, int first, int count,
                     Columns<double> out) const;
  /// The extent of each column over these rows.
  std::vector<Extent> extents(const std::vector<Column>& columns, int threads) const;

  struct Tile {
    int first_column;
    int columns;
    int first;
    int count;
    /// Room for `simd::width` columns of a block.
    Columns<double> buffer;
  };
  /// Covers so many columns of these rows with tiles. One thread takes a column's tiles, in order.
  void for_each_tile(std::size_t columns, int threads,
                     const std::function<void(const Tile&)>& visit) const;

 private:
  int place_of(int row) const { return places_.empty() ? row : places_[row]; }

  int size_ = 0;
  int table_rows_ = 0;
  /// The row at each place, and the place of each row or -1. Empty while no row has been removed.
  std::vector<int> chosen_;
  std::vector<int> places_;
};

/// Variables and their cells: numbers, already logged or made contrasts, or indices of levels.
struct Frame {
  RowSet rows;
  std::vector<Variable> variables;
  std::vector<Column> cells;
  /// For a binary response, whose cells are 0 and 1: the values that those stand for.
  std::vector<std::string> classes = {};
  /// How many of the first variables are responses, in the frame of a design.
  int responses = 1;

  /// The columns that `term` puts into the model matrix.
  int width(const Term& term) const;
  /// The name of one of them, such as `soil=loam:rain`.
  std::string column_name(const Term& term, int part) const;
  /// One of them, for at most a block of rows. The result lies in the table or in `buffer`.
  ///
  /// A factor's main effect has an indicator for each level but the baseline. Inside a product the
  /// baseline is -1, not 0, so that what the product spans does not depend on which level that is.
  /// A level's index past the last stands for the average level.
  const double* read(const Term& term, int part, int first, int count, double* buffer) const;
};

}  // namespace varsieve
