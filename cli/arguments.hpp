#pragma once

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
  std::string table;
  std::string model;
  Record options;
  io::ReadOptions reading;
  OutputOptions output;
};

/// Throws `InputError` on bad usage.
Request parse_arguments(std::vector<std::string> arguments);

}  // namespace varsieve::cli
