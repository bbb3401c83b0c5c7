#include "cli/commands.hpp"

namespace varsieve::cli {

std::vector<Verb> inference_verbs() {
  return {};
}

}  // namespace varsieve::cli
