#include "cli/commands.hpp"

namespace varsieve::cli {

std::vector<Verb> experiment_verbs() {
  return {};
}

}  // namespace varsieve::cli
