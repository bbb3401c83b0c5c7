#include "api/task.hpp"

namespace varsieve {

std::vector<Task> experiment_tasks() {
  return {};
}

}  // namespace varsieve
