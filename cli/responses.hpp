#pragma once

#include "cli/commands.hpp"
#include "varsieve/options.hpp"

/// `--response-file`, for any verb that takes several responses.
namespace varsieve::cli {

OptionSpec response_file_option();

/// Reads the request's first file. The columns of a response file join it, and become the request's
/// `y`. `options` are those of the request.
Dataset read_with_responses(Command& command, Request& request, const Options& options);

}  // namespace varsieve::cli
