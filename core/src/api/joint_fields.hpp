#pragma once

#include "varsieve/select.hpp"

/// The fields in which several responses differ from one.
namespace varsieve {

/// One name, or a list of several.
Value response_names(const Selection& selection);

/// Each coefficient's name, and its values for the responses in order.
Record coefficient_rows(const Selection& selection);

/// For a selection that has a `joint`.
Record joint_fields(const Selection& selection);

/// Each response's name and its part of `values`, or only those of the logged responses.
Record split_by_response(const std::vector<double>& values, const std::vector<Variable>& responses,
                         bool only_logged);

}  // namespace varsieve
