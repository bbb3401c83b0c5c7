#pragma once

#include "varsieve/optimize.hpp"
#include "varsieve/path.hpp"
#include "varsieve/select.hpp"

/// Typed results as the fields that every front end shows.
namespace varsieve {

Value to_fields(const Selection& selection);
Value to_fields(CoefficientPath path);
Value to_fields(const Optimum& optimum);
Value to_fields(Prediction prediction);
Table to_table(const std::vector<Note>& notes);

}  // namespace varsieve
