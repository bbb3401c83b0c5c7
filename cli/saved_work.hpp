#pragma once

#include <string>

#include "cli/commands.hpp"

/// The files in which long work is kept, split up and put together.
namespace varsieve::cli {

/// Even a link that leads nowhere counts.
bool is_taken(const std::string& path);
Value read_saved_work(const std::string& path);

OptionSpec shard_option();
OptionSpec merge_option();

/// Hands `inputs` the shard and the work that `--merge` and `--state` name, and a checkpoint that
/// writes the state.
void take_saved_work(const Request& request, Inputs& inputs);

}  // namespace varsieve::cli
