#pragma once

#include <string>

#include "varsieve/value.hpp"

namespace varsieve {

/// The value of an option as text, by which work that was saved can be matched.
std::string option_text(const Value& value);

}  // namespace varsieve
