#pragma once

#include <fstream>
#include <string>

#include "varsieve/value.hpp"

namespace varsieve::io {

/// Infinity is written as "Inf" or "-Inf", and NaN as null. Characters outside ASCII are escaped,
/// so that users' text cannot steer a terminal.
std::string to_json(const Value& value);

/// Throws `InputError`, with the reason, if the file cannot be read.
std::ifstream open_json(const std::string& path);
/// Throws `InputError` if `text` is not JSON.
Value parse_json(std::istream& text);

}  // namespace varsieve::io
