#pragma once

#include "cli/commands.hpp"
#include "varsieve/options.hpp"

namespace varsieve::cli {

OptionSpec stream_option();

/// Runs `select` or `path` on the request's files as one table: from a summary if they are large
/// and tall and the options allow it, and otherwise in memory. `options` are those of the request.
Value run_on_tables(const Request& request, const Options& options);

}  // namespace varsieve::cli
