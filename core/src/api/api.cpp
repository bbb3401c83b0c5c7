#include "varsieve/api.hpp"

#include "api/task.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"
#include "varsieve/version.hpp"

namespace varsieve {
namespace {

std::vector<Task> all_tasks() {
  std::vector<Task> tasks;
  for (const auto group : {report_tasks, selection_tasks, inference_tasks, assessment_tasks,
                           experiment_tasks, graphical_tasks}) {
    for (const Task& task : group()) tasks.push_back(task);
  }
  return tasks;
}

}  // namespace

Task task_named(std::string_view name) {
  for (const Task& task : all_tasks()) {
    if (task.name == name) return task;
  }
  throw InputError(concat("There is no task ", quote(name), "."));
}

std::vector<TaskSpec> schema() {
  std::vector<TaskSpec> specs;
  for (const Task& task : all_tasks()) {
    specs.push_back({std::string(task.name), std::string(task.summary), task.options(task.name)});
  }
  return specs;
}

Value run(std::string_view task, const Inputs& inputs, const Record& options,
          const Context& context) {
  return task_named(task).run(inputs, options, context);
}

std::string_view version() {
  return VARSIEVE_VERSION;
}

}  // namespace varsieve
