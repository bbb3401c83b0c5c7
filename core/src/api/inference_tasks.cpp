#include "api/task.hpp"

namespace varsieve {

std::vector<Task> inference_tasks() {
  return {};
}

}  // namespace varsieve
