#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <string_view>

#include "varsieve/value.hpp"

namespace varsieve::python {

namespace nb = nanobind;

/// Bytes that are not UTF-8 become U+FFFD.
nb::object to_str(std::string_view text);
std::string from_str(nb::handle text);

/// Records become dicts, tables `varsieve._fields.Table`, and vectors of numbers NumPy arrays.
/// A sparse matrix becomes a SciPy array, which has no place for its row names.
nb::object to_python(const Value& value);

/// Reads None, booleans, numbers and strings, NumPy's included, and dicts and iterables of them.
/// Throws `InputError` on anything else.
Value from_python(nb::handle object, int depth = 0);

}  // namespace varsieve::python
