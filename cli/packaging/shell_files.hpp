#pragma once

#include <string>
#include <vector>

#include "cli/verbs.hpp"

/// The files that are installed beside the command line, written from its own verbs and options.
namespace varsieve::cli {

std::string man_page(const std::vector<Verb>& verbs);
std::string bash_completion(const std::vector<Verb>& verbs);
std::string zsh_completion(const std::vector<Verb>& verbs);

}  // namespace varsieve::cli
