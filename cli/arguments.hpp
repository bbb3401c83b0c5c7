#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/verbs.hpp"
#include "io/table_reader.hpp"
#include "varsieve/value.hpp"

namespace varsieve::cli {

/// What the command line asks for.
struct Request {
  /// Text to print in place of doing anything: help, or the version.
  std::optional<std::string> reply;
  std::string verb;
  void (*carry_out)(Request&) = nullptr;
  std::vector<std::string> files;
  Record options;
  io::ReadOptions reading;
  Record shell_options;
  /// As they were typed, from the verb on.
  std::vector<std::string> words;
  /// Is shown the task's result, if set.
  std::function<void(const Value&)> observer;

  /// Null if the shell option was not given.
  Value given(std::string_view name) const;
  bool wants_json() const { return !given("json").is_null(); }
};

/// Throws `InputError` on bad usage.
Request parse_arguments(std::vector<std::string> arguments);

}  // namespace varsieve::cli
