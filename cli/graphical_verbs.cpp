#include "cli/commands.hpp"

namespace varsieve::cli {

std::vector<Verb> graphical_verbs() {
  return {};
}

}  // namespace varsieve::cli
