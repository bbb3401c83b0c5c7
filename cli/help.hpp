#pragma once

#include <string>
#include <vector>

#include "cli/verbs.hpp"

namespace varsieve::cli {

/// The flag, with a placeholder for its value.
std::string signature(const OptionSpec& spec);
/// What the option does, with its choices and default.
std::string explanation(const OptionSpec& spec);
/// Those of the task, and then the command line's own.
std::vector<OptionSpec> options_of(const Verb& verb);

std::string version_line();
std::string overview(const std::vector<Verb>& verbs);
/// Every verb and option as JSON, for programs that generate signatures and reference pages.
std::string schema_as_json(const std::vector<Verb>& verbs);
std::string usage_of(const Verb& verb);
std::string help_for(const Verb& verb);

}  // namespace varsieve::cli
