#include "values.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdlib>

#include <cpp11/as.hpp>
#include <cpp11/protect.hpp>

#include "session.hpp"
#include "varsieve/error.hpp"

namespace varsieve::r {
namespace {

using cpp11::safe;

/// Values that belong side by side in one R vector.
using Cells = std::vector<const Value*>;

/// The narrowest type of vector that can hold a value as one element.
SEXPTYPE element_type(const Value& value) {
  const Value::Variant& held = value.variant();
  if (value.is_null()) return NILSXP;
  if (std::holds_alternative<bool>(held)) return LGLSXP;
  if (const auto* count = std::get_if<std::int64_t>(&held)) {
    return std::abs(*count) <= INT_MAX ? INTSXP : REALSXP;
  }
  if (std::holds_alternative<double>(held)) return REALSXP;
  return std::holds_alternative<std::string>(held) ? STRSXP : VECSXP;
}

SEXPTYPE common_type(const Cells& cells) {
  SEXPTYPE common = NILSXP;
  for (const Value* cell : cells) {
    const SEXPTYPE type = element_type(*cell);
    if (type == NILSXP) continue;
    if (common != NILSXP && common != type) return VECSXP;
    common = type;
  }
  return common == NILSXP ? LGLSXP : common;
}

double nan_as_na(double number) {
  return std::isnan(number) ? NA_REAL : number;
}

void set_element(SEXP vector, R_xlen_t i, const Value& value) {
  const bool missing = value.is_null();
  switch (TYPEOF(vector)) {
    case LGLSXP:
      return SET_LOGICAL_ELT(vector, i, missing ? NA_LOGICAL : static_cast<int>(value.flag()));
    case INTSXP:
      return SET_INTEGER_ELT(vector, i, missing ? NA_INTEGER : static_cast<int>(value.integer()));
    case REALSXP:
      return SET_REAL_ELT(vector, i, nan_as_na(value.number()));
    case STRSXP:
      return SET_STRING_ELT(vector, i,
                            missing ? NA_STRING : safe[Rf_mkCharCE](value.text().c_str(), CE_UTF8));
    default:
      SET_VECTOR_ELT(vector, i, to_r(value));
  }
}

cpp11::sexp make_vector(SEXPTYPE type, const Cells& cells) {
  cpp11::sexp vector = safe[Rf_allocVector](type, std::ssize(cells));
  for (R_xlen_t i = 0; i < std::ssize(cells); ++i) set_element(vector, i, *cells[i]);
  return vector;
}

cpp11::sexp make_numbers(const std::vector<double>& numbers) {
  cpp11::sexp vector = safe[Rf_allocVector](REALSXP, std::ssize(numbers));
  std::transform(numbers.begin(), numbers.end(), REAL(vector), nan_as_na);
  return vector;
}

cpp11::sexp make_list(const List& list) {
  Cells cells;
  for (const Value& item : list) cells.push_back(&item);
  // An empty list shows no type. As integer(0) it serves both for a loop and as row numbers.
  return make_vector(list.empty() ? INTSXP : common_type(cells), cells);
}

cpp11::sexp make_record(const Record& record) {
  Cells cells;
  std::vector<std::string> names;
  for (const Field& field : record) {
    cells.push_back(&field.value);
    names.push_back(field.name);
  }
  // A record with optional numbers is a list, whichever of them it has.
  const bool all_numbers = !cells.empty() && std::ranges::all_of(cells, [](const Value* cell) {
    return element_type(*cell) == REALSXP;
  });
  cpp11::sexp vector = make_vector(all_numbers ? REALSXP : VECSXP, cells);
  vector.attr(R_NamesSymbol) = names;
  return vector;
}

cpp11::sexp make_data_frame(const Table& table) {
  cpp11::sexp frame = safe[Rf_allocVector](VECSXP, std::ssize(table.columns));
  for (R_xlen_t j = 0; j < std::ssize(table.columns); ++j) {
    Cells cells;
    for (const List& row : table.rows) cells.push_back(&row[j]);
    SET_VECTOR_ELT(frame, j, make_vector(common_type(cells), cells));
  }
  frame.attr(R_NamesSymbol) = table.columns;
  // R's compact form of the row names 1 to n.
  frame.attr(R_RowNamesSymbol) = std::vector{NA_INTEGER, -static_cast<int>(table.rows.size())};
  frame.attr(R_ClassSymbol) = "data.frame";
  return frame;
}

cpp11::sexp make_sparse_matrix(const SparseMatrix& matrix) {
  return package_function("sparse_matrix")(matrix.row_names, matrix.starts, matrix.rows,
                                           make_numbers(matrix.values));
}

Value element_of(SEXP vector, R_xlen_t i) {
  switch (TYPEOF(vector)) {
    case LGLSXP:
      if (LOGICAL_ELT(vector, i) == NA_LOGICAL) return NA_REAL;
      return LOGICAL_ELT(vector, i) != 0;
    case INTSXP:
      if (INTEGER_ELT(vector, i) == NA_INTEGER) return NA_REAL;
      return INTEGER_ELT(vector, i);
    case REALSXP:
      return REAL_ELT(vector, i);
    case STRSXP:
      if (STRING_ELT(vector, i) == NA_STRING) return NA_REAL;
      return text_at(vector, i);
    default:
      safe[R_CheckStack]();  // A list from a file may be nested to any depth.
      return from_r(VECTOR_ELT(vector, i));
  }
}

void require_plain(SEXP object) {
  const auto type = TYPEOF(object);
  if (type == LGLSXP || type == INTSXP || type == REALSXP || type == STRSXP || type == VECSXP) {
    return;
  }
  throw InputError(
      std::string("expected numbers, text, TRUE or FALSE, but found a value of type ") +
      Rf_type2char(type) + ".");
}

Value read_unnamed(SEXP vector) {
  if (vector == R_NilValue) return {};
  require_plain(vector);
  if (Rf_xlength(vector) == 1 && TYPEOF(vector) != VECSXP) return element_of(vector, 0);
  List items;
  for (R_xlen_t i = 0; i < Rf_xlength(vector); ++i) items.push_back(element_of(vector, i));
  return items;
}

Table read_data_frame(SEXP frame, SEXP names) {
  Table table;
  for (R_xlen_t j = 0; j < Rf_xlength(frame); ++j) {
    SEXP column = VECTOR_ELT(frame, j);
    require_plain(column);
    table.columns.push_back(text_at(names, j));
    table.rows.resize(Rf_xlength(column), List(Rf_xlength(frame)));
    for (R_xlen_t i = 0; i < Rf_xlength(column); ++i) table.rows[i][j] = element_of(column, i);
  }
  return table;
}

}  // namespace

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string text_at(SEXP texts, R_xlen_t i) {
  // Guarding against a jump costs more than the copy. Stored ASCII text needs nothing of R.
  if (ALTREP(texts) == 0) {
    if (const char* text = CHAR(STRING_ELT(texts, i)); is_ascii(text)) return text;
  }
  return cpp11::unwind_protect([&] { return Rf_translateCharUTF8(STRING_ELT(texts, i)); });
}

cpp11::sexp to_r(const Value& value) {
  const Value::Variant& held = value.variant();
  if (value.is_null()) return R_NilValue;
  if (const auto* numbers = std::get_if<std::vector<double>>(&held)) return make_numbers(*numbers);
  if (const auto* texts = std::get_if<std::vector<std::string>>(&held)) {
    return cpp11::as_sexp(*texts);
  }
  if (const auto* list = std::get_if<List>(&held)) return make_list(*list);
  if (const auto* record = std::get_if<Record>(&held)) return make_record(*record);
  if (const auto* table = std::get_if<Table>(&held)) return make_data_frame(*table);
  if (const auto* matrix = std::get_if<SparseMatrix>(&held)) return make_sparse_matrix(*matrix);
  return make_vector(element_type(value), {&value});
}

Value from_r(SEXP object) {
  if (object == R_NilValue) return {};
  require_plain(object);
  SEXP names = Rf_getAttrib(object, R_NamesSymbol);
  if (names == R_NilValue) return read_unnamed(object);
  if (TYPEOF(object) == VECSXP && Rf_inherits(object, "data.frame")) {
    return read_data_frame(object, names);
  }
  Record fields;
  for (R_xlen_t i = 0; i < Rf_xlength(object); ++i) {
    fields.push_back({text_at(names, i), element_of(object, i)});
  }
  return fields;
}

Record options_from_r(SEXP options) {
  SEXP names = Rf_getAttrib(options, R_NamesSymbol);
  Record fields;
  for (R_xlen_t i = 0; i < Rf_xlength(options); ++i) {
    const std::string name = text_at(names, i);
    try {
      fields.push_back({name, read_unnamed(VECTOR_ELT(options, i))});
    } catch (const InputError& error) {
      throw InputError(name + ": " + error.what());
    }
  }
  return fields;
}

}  // namespace varsieve::r
