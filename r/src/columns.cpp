#include "columns.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

#include <cpp11/protect.hpp>

#include "base/text.hpp"
#include "values.hpp"
#include "varsieve/error.hpp"

namespace varsieve::r {
namespace {

using cpp11::safe;

/// Where one column lies in a vector or matrix.
struct Slice {
  SEXP block;
  R_xlen_t first;
  R_xlen_t rows;

  template <class T>
  std::span<const T> cells() const {
    const void* start = DATAPTR_OR_NULL(block);
    // R has yet to allocate a lazy vector such as `1:n`, and that can fail.
    if (start == nullptr) start = safe[DATAPTR_RO](block);
    return {static_cast<const T*>(start) + first, static_cast<std::size_t>(rows)};
  }
};

/// Integers or logicals, which R stores alike, less `origin`.
std::vector<double> as_doubles(const Slice& slice, double origin) {
  const std::span<const int> cells = slice.cells<int>();
  std::vector<double> numbers(cells.size());
  std::transform(cells.begin(), cells.end(), numbers.begin(),
                 [&](int cell) { return cell == NA_INTEGER ? NA_REAL : cell - origin; });
  return numbers;
}

Column read_factor(std::string name, const Slice& slice) {
  SEXP levels = Rf_getAttrib(slice.block, R_LevelsSymbol);
  const R_xlen_t count = TYPEOF(levels) == STRSXP ? Rf_xlength(levels) : 0;
  std::vector<double> codes = as_doubles(slice, 1);
  if (std::any_of(codes.begin(), codes.end(), [&](double x) { return x < 0 || x >= count; })) {
    throw InputError(concat("The factor ", quote(name),
                            " holds a code that has no level. Make it again with factor()."));
  }
  Column column = Column::numbers(std::move(name), std::move(codes));
  column.kind = Column::Kind::factor;
  for (R_xlen_t i = 0; i < count; ++i) {
    // addNA() makes NA a level, which must differ from the text "NA".
    column.levels.push_back(STRING_ELT(levels, i) == NA_STRING ? "<NA>" : text_at(levels, i));
  }
  return column;
}

Column read_text(std::string name, const Slice& slice) {
  // R stores each string once, so its address identifies it. The core merges the copies that
  // differ only in encoding.
  std::unordered_map<SEXP, double> code_of{{NA_STRING, NA_REAL}};
  std::vector<std::string> levels;
  std::vector<double> codes;
  codes.reserve(slice.rows);
  for (SEXP cell : slice.cells<SEXP>()) {
    const auto [entry, is_new] = code_of.try_emplace(cell, levels.size());
    if (is_new) levels.emplace_back(safe[Rf_translateCharUTF8](cell));
    codes.push_back(entry->second);
  }
  Column column = Column::numbers(std::move(name), std::move(codes));
  column.kind = Column::Kind::text;
  column.levels = std::move(levels);
  return column;
}

Column read_column(std::string name, const Slice& slice) {
  if (Rf_isFactor(slice.block)) return read_factor(std::move(name), slice);
  switch (TYPEOF(slice.block)) {
    case REALSXP:
      return Column::view(std::move(name), slice.cells<double>());
    case LGLSXP:
    case INTSXP:
      return Column::numbers(std::move(name), as_doubles(slice, 0));
    case STRSXP:
      return read_text(std::move(name), slice);
    default:
      throw InputError(concat("Column ", quote(name), " is of type ",
                              Rf_type2char(TYPEOF(slice.block)),
                              ". Use numbers, logicals, text, factors or dates."));
  }
}

/// Empty where there is no name.
std::string name_at(SEXP names, R_xlen_t i) {
  return names == R_NilValue || STRING_ELT(names, i) == NA_STRING ? "" : text_at(names, i);
}

std::string column_name(SEXP dimnames, R_xlen_t j) {
  const std::string name = dimnames == R_NilValue ? "" : name_at(VECTOR_ELT(dimnames, 1), j);
  return name.empty() ? "x" + std::to_string(j + 1) : name;
}

void add_dense_matrix(Dataset& data, SEXP matrix) {
  SEXP dimnames = Rf_getAttrib(matrix, R_DimNamesSymbol);
  const R_xlen_t rows = Rf_nrows(matrix);
  const R_xlen_t count = Rf_ncols(matrix);
  data.columns.reserve(count + 2);  // The response and the weights follow.
  for (R_xlen_t j = 0; j < count; ++j) {
    data.columns.push_back(read_column(column_name(dimnames, j), {matrix, j * rows, rows}));
  }
}

SEXP slot(SEXP object, const char* name) {
  return safe[R_do_slot](object, safe[Rf_install](name));
}

template <class T>
std::span<const T> slot_cells(SEXP object, const char* name) {
  SEXP vector = slot(object, name);
  return Slice{vector, 0, Rf_xlength(vector)}.cells<T>();
}

void add_sparse_matrix(Dataset& data, SEXP matrix) {
  SEXP dimnames = slot(matrix, "Dimnames");
  const auto shape = slot_cells<int>(matrix, "Dim");
  const auto starts = slot_cells<int>(matrix, "p");
  const auto rows = slot_cells<int>(matrix, "i");
  const auto values = slot_cells<double>(matrix, "x");
  data.columns.reserve(shape[1] + 2);
  for (int j = 0; j < shape[1]; ++j) {
    data.columns.push_back(Column::sparse(column_name(dimnames, j), shape[0],
                                          rows.subspan(starts[j], starts[j + 1] - starts[j]),
                                          values.data() + starts[j]));
  }
}

}  // namespace

Dataset dataset_from_r(SEXP table) {
  SEXP names = Rf_getAttrib(table, R_NamesSymbol);
  Dataset data;
  data.columns.reserve(Rf_xlength(table));
  for (R_xlen_t j = 0; j < Rf_xlength(table); ++j) {
    SEXP block = VECTOR_ELT(table, j);
    if (std::string name = name_at(names, j); !name.empty()) {
      data.columns.push_back(read_column(std::move(name), {block, 0, Rf_xlength(block)}));
    } else if (Rf_isS4(block)) {
      add_sparse_matrix(data, block);
    } else {
      add_dense_matrix(data, block);
    }
  }
  return data;
}

}  // namespace varsieve::r
