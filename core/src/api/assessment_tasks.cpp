#include "api/task.hpp"

namespace varsieve {

std::vector<Task> assessment_tasks() {
  return {};
}

}  // namespace varsieve
