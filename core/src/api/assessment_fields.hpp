#pragma once

#include "varsieve/assess.hpp"
#include "varsieve/focus.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

Value to_fields(const Assessment& assessment);
Value to_fields(const Focus& focus);

}  // namespace varsieve
