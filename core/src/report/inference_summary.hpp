#pragma once

#include "report/document.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

Document summarize_inference(const Value& result);

/// Sentences on the route, and then on what is tested and assumed.
std::vector<std::string> describe_tests(const Value& result);
/// There is at least one.
Document::Grid tabulate_tests(const List& tests, double level);

}  // namespace varsieve
