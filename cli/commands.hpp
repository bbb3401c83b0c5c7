#pragma once

#include "cli/arguments.hpp"

namespace varsieve::cli {

/// Reads the files, runs the task and writes the result.
void carry_out(Request request);

}  // namespace varsieve::cli
