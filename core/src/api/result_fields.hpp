#pragma once

#include "varsieve/infer.hpp"
#include "varsieve/optimize.hpp"
#include "varsieve/path.hpp"
#include "varsieve/select.hpp"

/// Typed results as the fields that every front end shows.
namespace varsieve {

Value to_fields(const Selection& selection);
Value to_fields(CoefficientPath path);
Value to_fields(const Inference& inference);
Value to_fields(const Optimum& optimum);
Value to_fields(Prediction prediction);
Table to_table(const std::vector<Note>& notes);
Record to_record(const std::vector<Coefficient>& coefficients);
/// The fields that say what kind of model it is.
Record family_fields(const Value& response, const std::vector<std::string>& classes);

}  // namespace varsieve
