#pragma once

#include "report/document.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

/// Of `graphical_lasso`. It reads none of the matrices.
Document summarize_graph(const Value& result);

}  // namespace varsieve
