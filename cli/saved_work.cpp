#include "cli/saved_work.hpp"

#include <filesystem>
#include <set>

#include "base/text.hpp"
#include "io/json.hpp"
#include "io/output_file.hpp"
#include "varsieve/error.hpp"
#include "varsieve/shard.hpp"

namespace varsieve::cli {
namespace {

/// The file itself, or the JSON files of a folder.
std::set<std::string> files_at(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return {path};
  std::set<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
    if (entry.path().extension() == ".json") files.insert(entry.path().string());
  }
  if (files.empty()) throw InputError(concat(quote(path), " has no .json file to merge."));
  return files;
}

}  // namespace

bool is_taken(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(std::filesystem::symlink_status(path, error));
}

Value read_saved_work(const std::string& path) {
  std::ifstream file = io::open_json(path);
  try {
    Value saved = io::parse_json(file);
    saved["format"];
    return saved;
  } catch (const InputError& error) {
    throw InputError(concat(quote(path), " is not a file that varsieve saved: ", error.what()));
  }
}

OptionSpec shard_option() {
  return {.name = "shard",
          .type = OptionSpec::Type::text,
          .help = "I/N does only part I of N of the work, and keeps it in the state file."};
}

OptionSpec merge_option() {
  return {.name = "merge",
          .type = OptionSpec::Type::texts,
          .help =
              "The state file of a part of the work, or a folder of them, to take in. What "
              "they lack is done now."};
}

void take_saved_work(const Request& request, Inputs& inputs) {
  const Value shard = request.given("shard");
  const Value state = request.given("state");
  if (!shard.is_null()) {
    Shard::parse(shard.text());
    if (state.is_null() || !request.given("merge").is_null())
      throw InputError("--shard needs a --state file of its own, and no --merge.");
  }
  List saved;
  for (const std::string& path : request.given("merge").texts()) {
    for (const std::string& file : files_at(path)) saved.push_back(read_saved_work(file));
  }
  if (!state.is_null()) {
    const io::OutputFile file(state.text(), "");
    if (is_taken(state.text())) saved.push_back(read_saved_work(state.text()));
    inputs.checkpoint = [file](const Value& now) { file.write(io::to_json(now)); };
  }
  inputs.model = Record{{"saved", std::move(saved)}, {"shard", shard}};
}

}  // namespace varsieve::cli
