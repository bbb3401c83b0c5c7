#include "varsieve/api.hpp"

#include <algorithm>

#include "api/task.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"
#include "varsieve/version.hpp"

namespace varsieve {
namespace {

std::vector<Task> all_tasks() {
  std::vector<Task> tasks;
  for (const auto group : {selection_tasks, inference_tasks, assessment_tasks, report_tasks,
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

const Value& handed(const Inputs& inputs, std::string_view field) {
  static const Value nothing;
  if (inputs.model.is_null()) return nothing;
  const Record& fields = inputs.model.record();
  const auto found = std::ranges::find(fields, field, &Field::name);
  return found == fields.end() ? nothing : found->value;
}

std::optional<Shard> shard_of(const Inputs& inputs) {
  const Value& text = handed(inputs, "shard");
  return text.is_null() ? std::nullopt : std::optional(Shard::parse(text.text()));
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
