#pragma once

#include "report/document.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

Document summarize_design(const Value& result);
Document summarize_screening(const Value& result);
Document summarize_study(const Value& result);

}  // namespace varsieve
