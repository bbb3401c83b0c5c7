#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/job.hpp"
#include "cli/arguments.hpp"

/// The steps that verbs share, from reading their files to writing their result.
namespace varsieve::cli {

void carry_out(Request request);

Context shell_context();

/// Reads tables as a request says, and runs its task.
class Command {
 public:
  explicit Command(const Request& request, std::optional<int> threads = {});

  /// Has the reader's threads and notes.
  Job& reading() { return reading_; }
  Dataset read(const std::string& path);
  /// Adds to `inputs` as `name` the table that the shell option `option` names, if it was given.
  void read_option(std::string_view option, const std::string& name, Inputs& inputs);
  /// With progress and Ctrl-C. What the reader noted comes first among the result's notes.
  Value run(const Inputs& inputs) const;
  /// Prints the result as JSON or as its summary.
  void show(const Value& result) const;

 private:
  const Request& request_;
  Job reading_;
};

/// For a verb that prints data: its notes go to standard error.
void print_notes(const Value& result);

}  // namespace varsieve::cli
