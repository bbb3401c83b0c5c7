#pragma once

#include <string>
#include <string_view>

#include <cpp11/sexp.hpp>

#include "varsieve/value.hpp"

/// Plain data, between the core's form and R's.
namespace varsieve::r {

/// Such text needs no call to R.
bool is_ascii(std::string_view text);

/// Element `i` of a character vector, in UTF-8.
std::string text_at(SEXP texts, R_xlen_t i);

/// A table becomes a data frame, and a record a named list. A list or record of scalars of one
/// type becomes a vector, except that only numbers do so with names. A sparse matrix becomes a
/// `dgCMatrix`. NaN becomes NA.
cpp11::sexp to_r(const Value& value);

/// The reverse of `to_r`, up to the shapes that `Value`'s readers treat alike. It reads no
/// sparse matrix.
Value from_r(SEXP object);

/// A named list of options. Names within an option, as `quantile()` leaves, mean nothing.
Record options_from_r(SEXP options);

}  // namespace varsieve::r
