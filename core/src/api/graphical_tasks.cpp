#include "api/task.hpp"

namespace varsieve {

std::vector<Task> graphical_tasks() {
  return {};
}

}  // namespace varsieve
