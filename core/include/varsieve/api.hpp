#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "varsieve/context.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/value.hpp"

/// The boundary that the command line, Python and R share: plain values in, plain values out.
/// C++ programs will prefer the typed functions, such as `select`.
namespace varsieve {

struct OptionSpec {
  enum class Type { flag, integer, number, text, numbers, texts };

  std::string name;
  Type type = Type::flag;
  /// Null if the option is unset by default.
  Value default_value = {};
  std::vector<std::string> choices = {};
  std::string group = {};
  std::string help = {};
};

struct TaskSpec {
  std::string name;
  std::string summary;
  std::vector<OptionSpec> options;
};

/// Every task that `run` knows, with its options.
std::vector<TaskSpec> schema();

struct Inputs {
  Dataset data = {};
  /// The saved form of a model, or of earlier work, for tasks that take one.
  Value model = {};
  /// For `optimize`: the value of a subset of items, which are numbered from 0.
  std::function<double(std::span<const int>)> objective = {};
  /// Further tables that a task knows by name, such as the `test` rows of `assess`.
  std::map<std::string, Dataset> tables = {};
  /// For `simulate`: given the state of the study now and then, to save.
  std::function<void(const Value&)> checkpoint = {};

  /// One of those tables, or one with no columns.
  Dataset table(const std::string& name) const {
    return tables.contains(name) ? tables.at(name) : Dataset();
  }
};

/// Runs a task. A null option takes its default, and an unknown one is an `InputError`.
Value run(std::string_view task, const Inputs& inputs, const Record& options,
          const Context& context = {});

/// What a person reads of a task's result, for a terminal of 80 columns.
std::string summarize(std::string_view task, const Value& result, const Unicode& unicode = {});

/// What reproduces a result.
struct Provenance {
  /// As the user would type it.
  std::string command;
  std::optional<std::int64_t> seed = {};
};

/// The same with its pictures: a whole page if there is a provenance, and otherwise a fragment.
std::string to_html(std::string_view task, const Value& result,
                    const std::optional<Provenance>& provenance = {});

/// Those pictures by name, each as axes and marks for the caller to draw. docs/report.md has the
/// form.
Value pictures(std::string_view task, const Value& result);

std::string_view version();

}  // namespace varsieve
