#pragma once

#include "report/document.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

Document summarize_inference(const Value& result);

}  // namespace varsieve
