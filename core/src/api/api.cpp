#include "varsieve/api.hpp"

#include <array>

#include "api/result_fields.hpp"
#include "base/option_set.hpp"
#include "base/text.hpp"
#include "report/summaries.hpp"
#include "varsieve/error.hpp"
#include "varsieve/version.hpp"

namespace varsieve {
namespace {

struct NoOptions {
  void describe(auto& /*field*/) {}
};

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

Value run_select(const Inputs& inputs, const Record& options, const Context& context) {
  return to_fields(select(inputs.data, decode<Options>("select", options, context), context));
}

Value run_path(const Inputs& inputs, const Record& options, const Context& context) {
  return to_fields(path(inputs.data, decode<Options>("path", options, context), context));
}

Value run_optimize(const Inputs& inputs, const Record& options, const Context& context) {
  return to_fields(
      optimize(inputs.objective, decode<Options>("optimize", options, context), context));
}

Value run_predict(const Inputs& inputs, const Record& options, const Context& context) {
  decode<NoOptions>("predict", options, context);
  return to_fields(predict(Model::from_value(inputs.model), inputs.data, context));
}

struct Task {
  std::string_view name;
  std::string_view summary;
  std::vector<OptionSpec> (*options)(std::string_view verb);
  Value (*run)(const Inputs&, const Record&, const Context&);
  /// Null for a task whose result is data, not findings.
  Document (*summarize)(const Value&);
};

constexpr std::array tasks{
    Task{"select", "Choose the terms that belong in a linear model.", specs_of<Options>, run_select,
         summarize_selection},
    Task{"path", "Follow a penalised fit as its penalty relaxes.", specs_of<Options>, run_path,
         summarize_path},
    Task{"optimize", "Search subsets of items for the best value of any function.",
         specs_of<Options>, run_optimize, summarize_optimum},
    Task{"predict", "Predict new rows from a saved model.", specs_of<NoOptions>, run_predict,
         nullptr},
};

const Task& task_named(std::string_view name) {
  for (const Task& task : tasks) {
    if (task.name == name) return task;
  }
  throw InputError(concat("There is no task ", quote(name), "."));
}

}  // namespace

std::vector<TaskSpec> schema() {
  std::vector<TaskSpec> specs;
  specs.reserve(tasks.size());
  for (const Task& task : tasks) {
    specs.push_back({std::string(task.name), std::string(task.summary), task.options(task.name)});
  }
  return specs;
}

Value run(std::string_view task, const Inputs& inputs, const Record& options,
          const Context& context) {
  return task_named(task).run(inputs, options, context);
}

std::string summarize(std::string_view task, const Value& result, Format format,
                      const Unicode& unicode) {
  const auto write = task_named(task).summarize;
  if (write == nullptr) throw InputError(concat("The task ", quote(task), " has no summary."));
  return format == Format::html ? render_html(write(result)) : render_text(write(result), unicode);
}

std::string_view version() {
  return VARSIEVE_VERSION;
}

}  // namespace varsieve
