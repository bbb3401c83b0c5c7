#pragma once

#include "report/document.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

/// Works from the result's fields, so that a result prints the same after it has been stored.
Document summarize_selection(const Value& result);

}  // namespace varsieve
