#pragma once

#include <string>
#include <vector>

#include "varsieve/api.hpp"

namespace varsieve::cli {

struct Request;

/// A task of the core, with what the command line adds to it.
struct Verb {
  struct Example {
    std::string purpose;
    std::string arguments;
  };

  std::string name;
  /// What the files named on the command line are, in order. One in brackets may be left out,
  /// and one that ends in dots may be repeated.
  std::vector<std::string> files;
  std::vector<Example> examples;
  /// Null for a task that takes a function, which only the other front ends can pass.
  void (*carry_out)(Request&) = nullptr;
  /// Options that only the command line has, such as further files. `verbs` adds `--json`.
  std::vector<OptionSpec> shell_options = {};

  /// `verbs` sets these two.
  TaskSpec task = {};
  std::vector<OptionSpec> reading = {};
};

/// One for each task of the core.
std::vector<Verb> verbs();

/// Each group of verbs has a file of its own.
std::vector<Verb> selection_verbs();
std::vector<Verb> inference_verbs();
std::vector<Verb> assessment_verbs();
std::vector<Verb> experiment_verbs();
std::vector<Verb> graphical_verbs();

/// A shell option that names a file.
OptionSpec file_option(std::string name, std::string help);

/// `--max-size`, or `--no-standardize` for a flag that is on by default.
std::string flag_of(const OptionSpec& spec);

}  // namespace varsieve::cli
