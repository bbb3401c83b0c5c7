#include "cli/responses.hpp"

#include "data/response_table.hpp"
#include "varsieve/error.hpp"

namespace varsieve::cli {

OptionSpec response_file_option() {
  return file_option(
      "response_file",
      "A table of responses, with its rows in the same order. -y chooses among them.");
}

Dataset read_with_responses(Command& command, Request& request, const Options& options) {
  const Value path = request.given("response_file");
  if (path.is_null()) return command.read(request.files[0]);
  if (request.files.size() > 1 ||
      request.given("stream").texts() == std::vector<std::string>{"yes"})
    throw InputError("--response-file pairs its rows with those of one table, held in memory.");
  request.reading.keep_empty_rows = true;  // Dropping one would pair the wrong rows.
  Dataset table = command.read(request.files[0]);
  Job job(shell_context(), 1);
  const Value names = add_responses(table, command.read(path.text()), options, job);
  std::erase_if(request.options, [](const Field& option) { return option.name == "y"; });
  request.options.push_back({"y", names});
  return table;
}

}  // namespace varsieve::cli
