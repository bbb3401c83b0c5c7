#pragma once

#include <string_view>
#include <vector>

#include "base/option_set.hpp"
#include "report/document.hpp"
#include "varsieve/api.hpp"
#include "varsieve/shard.hpp"

namespace varsieve {

/// A typed function of the core, as the front ends reach it.
struct Task {
  std::string_view name;
  std::string_view summary;
  std::vector<OptionSpec> (*options)(std::string_view verb);
  Value (*run)(const Inputs&, const Record&, const Context&);
  Document (*summarize)(const Value&);
};

Task task_named(std::string_view name);

/// Each group of tasks has a file of its own in this folder.
std::vector<Task> report_tasks();
std::vector<Task> selection_tasks();
std::vector<Task> inference_tasks();
std::vector<Task> assessment_tasks();
std::vector<Task> experiment_tasks();
std::vector<Task> graphical_tasks();

/// Earlier work and the like come as fields of the model. Null if there is no such field.
const Value& handed(const Inputs& inputs, std::string_view field);
/// From the field `shard`.
std::optional<Shard> shard_of(const Inputs& inputs);

template <class Declared>
std::vector<OptionSpec> specs_of(std::string_view verb) {
  Declared defaults;
  return OptionSet(defaults, verb).specs();
}

template <class Declared>
Declared decode(std::string_view verb, const Record& values, const Context& context) {
  Declared options;
  OptionSet(options, verb).assign(values, context.option_style);
  return options;
}

}  // namespace varsieve
