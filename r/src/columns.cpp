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
  std::size_t rows;

  /// Reading a lazy vector, such as `1:n`, makes R allocate it, and that can fail.
  template <class T>
  std::span<const T> cells() const {
    return {static_cast<const T*>(safe[DATAPTR_RO](block)) + first, rows};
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

}  // namespace

Dataset dataset_from_r(SEXP blocks, SEXP names) {
  Dataset data;
  data.columns.reserve(Rf_xlength(names));
  for (R_xlen_t b = 0; b < Rf_xlength(blocks); ++b) {
    SEXP block = VECTOR_ELT(blocks, b);
    const bool is_matrix = Rf_isMatrix(block);
    const R_xlen_t rows = is_matrix ? Rf_nrows(block) : Rf_xlength(block);
    for (R_xlen_t j = 0; j < (is_matrix ? Rf_ncols(block) : 1); ++j) {
      data.columns.push_back(read_column(text_at(names, std::ssize(data.columns)),
                                         {block, j * rows, static_cast<std::size_t>(rows)}));
    }
  }
  return data;
}

}  // namespace varsieve::r
