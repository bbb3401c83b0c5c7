#pragma once

#include <optional>
#include <string>
#include <vector>

#include "varsieve/api.hpp"

namespace varsieve::cli {

struct OutputOptions {
  bool json = false;
  std::optional<std::string> save = {};

  void describe(auto& field) {
    field.group("Output");
    field("json", json, "Print the result as JSON.");
    field("save", save, "A file to save the model in, for varsieve predict.");
  }
};

/// A task of the core, with what the command line adds to it.
struct Verb {
  struct Example {
    std::string purpose;
    std::string arguments;
  };

  TaskSpec task;
  /// What the files named on the command line are, in order. The last is the table. There are
  /// none for a task that takes a function, which only the other front ends can pass.
  std::vector<std::string> files;
  std::vector<Example> examples;
  std::vector<OptionSpec> reading = {};
  std::vector<OptionSpec> output = {};
};

std::vector<Verb> verbs();

/// `--max-size`, or `--no-standardize` for a flag that is on by default.
std::string flag_of(const OptionSpec& spec);

}  // namespace varsieve::cli
