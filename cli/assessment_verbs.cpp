#include "cli/commands.hpp"

namespace varsieve::cli {

std::vector<Verb> assessment_verbs() {
  return {};
}

}  // namespace varsieve::cli
