#pragma once

#include <istream>
#include <string>

#include "varsieve/value.hpp"

namespace varsieve::io {

/// Infinity is written as "Inf" or "-Inf", and NaN as null. Characters outside ASCII are escaped,
/// so that users' text cannot steer a terminal.
std::string to_json(const Value& value);

/// Throws `InputError` if `text` is not JSON.
Value parse_json(std::istream& text);

}  // namespace varsieve::io
