#pragma once

#include <string>
#include <vector>

#include "cli/verbs.hpp"

namespace varsieve::cli {

std::string version_line();
std::string overview(const std::vector<Verb>& verbs);
/// Every verb and option as JSON, for programs that generate signatures and reference pages.
std::string schema_as_json(const std::vector<Verb>& verbs);
std::string usage_of(const Verb& verb);
std::string help_for(const Verb& verb);

}  // namespace varsieve::cli
