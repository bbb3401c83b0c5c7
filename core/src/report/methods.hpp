#pragma once

#include <string>

#include "varsieve/value.hpp"

/// For each kind of result, a few sentences on how it was made, as a paper's methods would have.
namespace varsieve {

std::string explain_selection(const Value& result);
std::string explain_path(const Value& result);
std::string explain_optimum(const Value& result);
std::string explain_prediction(const Value& result);
std::string explain_inference(const Value& result);
std::string explain_assessment(const Value& result);
std::string explain_focus(const Value& result);
std::string explain_report(const Value& result);
std::string explain_design(const Value& result);
std::string explain_screening(const Value& result);
std::string explain_study(const Value& result);
std::string explain_graph(const Value& result);

}  // namespace varsieve
