#pragma once

#include "data/sample.hpp"

namespace varsieve {

/// Settles the family. For a logistic model it codes the response as 1 for the event and 0
/// otherwise, and names the frame's classes. `given` is the response as the table has it.
void code_response(Sample& sample, const Column& given, const Options& options, Job& job);

}  // namespace varsieve
