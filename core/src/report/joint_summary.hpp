#pragma once

#include "report/document.hpp"
#include "varsieve/value.hpp"

/// The parts of a selection's summary that are for several responses.
namespace varsieve {

/// The coefficients of as many responses as fit on a page, and how well each is explained.
void add_coefficient_matrix(Document& document, const Value& result);

}  // namespace varsieve
